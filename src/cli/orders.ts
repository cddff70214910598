// What the commands for watches, mutes and follow-ups share.

import type { Command } from "commander";
import type { OrderKind, Preview } from "../types/orders.ts";
import { type ApiOptions, callApi, withApi } from "./api.ts";
import { clockTime, oneLine, print, printJson } from "./output.ts";

export type AddOptions = ApiOptions & { id?: string; dryRun?: boolean };

/** Adds an order, or only previews it. */
export async function addOrder<Seen>(
  kind: OrderKind,
  input: object,
  options: AddOptions,
  printSeen: (preview: Seen) => void,
): Promise<void> {
  const { dryRun } = options;
  type Added = { id: string; state?: string; preview: Seen };
  const answer = await callApi<Added>(options, "POST", `/api/${kind}`, { ...input, dryRun });
  if (options.json) return printJson(answer);
  printSeen(dryRun ? (answer as Seen) : answer.preview);
  print(dryRun ? "Nothing was added." : `Added ${answer.id}.${answer.state === "met" ? " It is met already." : ""}`);
}

export function printExamples({ examples, unjudged }: Preview): void {
  for (const { at, text } of examples) print(`  ${clockTime(at)}  ${oneLine(text, 100)}`);
  if (unjudged > 0) print(`${unjudged} could not be tested, since their payloads were not kept.`);
}

export function registerRemove(parent: Command, kind: OrderKind, noun: string): void {
  withApi(parent.command("remove <id>"))
    .description(`remove a ${noun}`)
    .action(async (id: string, options: ApiOptions) => {
      const removed = await callApi(options, "DELETE", `/api/${kind}/${encodeURIComponent(id)}`);
      if (options.json) printJson(removed);
      else print(`Removed ${id}.`);
    });
}
