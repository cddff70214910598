import type { Command } from "commander";
import { counted } from "../texts/names.ts";
import type { WatchView } from "../types/poller.ts";
import { type ApiOptions, callApi, withApi } from "./api.ts";
import { type AddOptions, addOrder, registerRemove } from "./orders.ts";
import { clockTime, oneLine, print, printJson, table, zoneInUse } from "./output.ts";

/** Of a check, or of a dry run on a list, on content or on an MCP event. */
type Checked = { found: number } | { count: number; items: unknown[] } | { text: string } | { mode: string };

const FIELDS = ["type", "every", "select", "ignore", "items", "key", "when", "before", "agent", "replyTo"] as const;

async function list(options: ApiOptions): Promise<void> {
  const answer = await callApi<{ watches: WatchView[] }>(options, "GET", "/api/watches");
  if (options.json) return printJson(answer);
  if (answer.watches.length === 0) return print("There are no watches. Add one with `rouse watch add`.");
  const time = (at?: string): string => (at ? clockTime(at) : "-");
  const rows = answer.watches.map(({ id, type, every, enabled, lastCheck, nextCheck, error }) => {
    const result = !enabled ? "disabled" : error ? oneLine(error, 200) : lastCheck ? "ok" : "not checked yet";
    return [id, type, every, time(lastCheck), time(nextCheck), result];
  });
  table([["ID", "TYPE", "EVERY", `LAST (${zoneInUse()})`, "NEXT", "RESULT"], ...rows]);
}

async function check(id: string, options: ApiOptions & { dryRun?: boolean }): Promise<void> {
  const path = `/api/watches/${encodeURIComponent(id)}/check`;
  const answer = await callApi<Checked>(options, "POST", path, { dryRun: options.dryRun });
  if (options.json) printJson(answer);
  else printChecked(answer);
}

function add(
  id: string,
  url: string,
  options: AddOptions & Partial<Record<(typeof FIELDS)[number], string>>,
): Promise<void> {
  const fields = Object.fromEntries(FIELDS.map((name) => [name, options[name]]));
  return addOrder("watches", { id, url, ...fields }, options, printChecked);
}

function printChecked(answer: Checked): void {
  if ("mode" in answer) printJson(answer);
  else if ("found" in answer) print(answer.found ? `Found ${answer.found} new.` : "Nothing new.");
  else if ("text" in answer) print(answer.text);
  else printItems(answer);
}

function printItems({ count, items }: { count: number; items: unknown[] }): void {
  print(`It sees ${counted(count, "item")}${count > items.length ? `. The last ${items.length}:` : "."}`);
  for (const item of items) print(oneLine(JSON.stringify(item), 500));
}

export function register(program: Command): void {
  const watch = program.command("watch").description("add, list and check watches");
  withApi(watch.command("list")).description("show each watch's last and next check").action(list);
  withApi(watch.command("check"))
    .description("check a watch now")
    .argument("<id>", "the watch")
    .option("--dry-run", "show what it sees, and store nothing")
    .action(check);
  withApi(watch.command("add"))
    .description("add a watch without editing the config, and show what it sees")
    .argument("<id>", "its name")
    .argument("<address>", "the URL to check")
    .option("--type <type>", "feed, page, json or calendar", "feed")
    .option("--every <duration>", "the time between checks, at least 5m")
    .option("--select <selector>", "the part of a page, or the path of a JSON value")
    .option("--ignore <selector>", "the parts of a page to leave out")
    .option("--items <path>", "the path of a JSON list")
    .option("--key <path>", "the path of what tells its items apart")
    .option("--when <cel>", "what must be true to wake the agent")
    .option("--before <duration>", "for a calendar, how long before each event")
    .option("--agent <id>", "the agent that takes the turn")
    .option("--reply-to <channel>", "the channel that gets the reply")
    .option("--dry-run", "only show what it sees")
    .action(add);
  registerRemove(watch, "watches", "stored watch");
}
