import type { Command } from "commander";
import type { WatchView } from "../types/poller.ts";
import { type ApiOptions, callApi, withApi } from "./api.ts";
import { clockTime, oneLine, print, printJson, table, zoneInUse } from "./output.ts";

/** Of a check, or of a dry run on a list, on content or on an MCP event. */
type Checked = { found: number } | { count: number; items: unknown[] } | { text: string } | { mode: string };

async function list(options: ApiOptions): Promise<void> {
  const answer = await callApi<{ watches: WatchView[] }>(options, "GET", "/api/watches");
  if (options.json) return printJson(answer);
  if (answer.watches.length === 0) return print("There are no watches. Add one to `watches` in openclaw.json.");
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
  if (options.json || "mode" in answer) return printJson(answer);
  if ("found" in answer) return print(answer.found ? `Found ${answer.found} new.` : "Nothing new.");
  if ("text" in answer) return print(answer.text);
  const { count, items } = answer;
  print(
    `It sees ${count} ${count === 1 ? "item" : "items"}${count > items.length ? `. The last ${items.length}:` : "."}`,
  );
  for (const item of items) print(oneLine(JSON.stringify(item), 500));
}

export function register(program: Command): void {
  const watch = program.command("watch").description("list and check watches");
  withApi(watch.command("list")).description("show each watch's last and next check").action(list);
  withApi(watch.command("check"))
    .description("check a watch now")
    .argument("<id>", "the watch")
    .option("--dry-run", "show what it sees, and store nothing")
    .action(check);
}
