import type { Command } from "commander";
import { muteHeadline } from "../texts/previews.ts";
import type { MutePreview, MuteView } from "../types/orders.ts";
import { type ApiOptions, callApi, withApi } from "./api.ts";
import { type AddOptions, addOrder, printExamples, registerRemove } from "./orders.ts";
import { clockTime, print, printJson, table, zoneInUse } from "./output.ts";

export function register(program: Command): void {
  const mute = program.command("mute").description("skip some of a trigger's messages, for a while or for good");
  withApi(mute.command("add"))
    .description("add a mute, and show what it would have hidden last week")
    .argument("<trigger>", "such as webhook:alerts")
    .option("--when <cel>", "the messages to mute (default: all)")
    .option("--until <time>", "a time, or a duration such as 2h (default: until it is removed)")
    .option("--id <id>", "its name")
    .option("--dry-run", "only show what it would have hidden")
    .action(add);
  withApi(mute.command("list")).description("show the mutes that are in force").action(list);
  registerRemove(mute, "mutes", "mute");
}

function add(trigger: string, options: AddOptions & { when?: string; until?: string }): Promise<void> {
  const { id, when, until } = options;
  return addOrder("mutes", { id, trigger, when, until }, options, (preview: MutePreview) => {
    print(muteHeadline(preview));
    printExamples(preview);
  });
}

async function list(options: ApiOptions): Promise<void> {
  const answer = await callApi<{ mutes: MuteView[] }>(options, "GET", "/api/mutes");
  if (options.json) return printJson(answer);
  if (answer.mutes.length === 0) return print("There are no mutes.");
  const rows = answer.mutes.map(({ id, trigger, until, when }) => [
    id,
    trigger,
    until ? clockTime(until) : "-",
    when ?? "always",
  ]);
  table([["ID", "TRIGGER", `UNTIL (${zoneInUse()})`, "WHEN"], ...rows]);
}
