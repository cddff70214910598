import type { Command } from "commander";
import { followUpHeadline } from "../texts/previews.ts";
import type { FollowUpView, Preview } from "../types/orders.ts";
import { type ApiOptions, callApi, withApi } from "./api.ts";
import { type AddOptions, addOrder, printExamples, registerRemove } from "./orders.ts";
import { clockTime, oneLine, print, printJson, table, zoneInUse } from "./output.ts";

type Options = AddOptions & { when: string; by: string; text: string; since?: string };

export function register(program: Command): void {
  const followup = program.command("followup").description("wait for an arrival, and be told whether it came in time");
  withApi(followup.command("add"))
    .description("add a follow-up, and show what its rule matched last week")
    .argument("<trigger>", "such as webhook:github")
    .requiredOption("--when <cel>", "the arrival to wait for")
    .requiredOption("--by <time>", "a time, or a duration such as 3d")
    .requiredOption("--text <text>", "what you are waiting for, in words")
    .option("--since <time>", "also count what came since this time, or this long ago")
    .option("--id <id>", "its name")
    .option("--dry-run", "only show what its rule matched")
    .action(add);
  withApi(followup.command("list")).description("show the follow-ups, and how they ended").action(list);
  registerRemove(followup, "followups", "follow-up");
}

function add(trigger: string, options: Options): Promise<void> {
  const { id, when, by, since, text } = options;
  return addOrder("followups", { id, trigger, when, by, since, text }, options, (preview: Preview) => {
    print(followUpHeadline(preview));
    printExamples(preview);
  });
}

async function list(options: ApiOptions): Promise<void> {
  const answer = await callApi<{ followups: FollowUpView[] }>(options, "GET", "/api/followups");
  if (options.json) return printJson(answer);
  if (answer.followups.length === 0) return print("There are no follow-ups.");
  const rows = answer.followups.map(({ id, trigger, by, state, reason, text }) => [
    ...[id, trigger, clockTime(by)],
    reason ? `${state} (${reason})` : state,
    oneLine(text, 80),
  ]);
  table([["ID", "TRIGGER", `BY (${zoneInUse()})`, "STATE", "TEXT"], ...rows]);
}
