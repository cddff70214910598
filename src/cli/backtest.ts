import type { Command } from "commander";
import type { Fate } from "../triggers/backtest/judge.ts";
import type { ArrivalPage } from "../types/arrivals.ts";
import type { WatchView } from "../types/poller.ts";
import type { StatusReport } from "../types/status.ts";
import type { UsageKey, UsageRow } from "../types/usage.ts";
import { dollars } from "../types/usage.ts";
import { type ApiOptions, callApi, withApi } from "./api.ts";
import { noTrigger } from "./arrivals.ts";
import type { Change, Report } from "./backtest/compare.ts";
import { Comparison } from "./backtest/compare.ts";
import { judgeByFile } from "./backtest/file.ts";
import { clockTime, oneLine, print, printJson } from "./output.ts";

type Options = ApiOptions & { config: string; since: string; trigger?: string };

const SHOWN_CHANGES = 50;

export function register(program: Command): void {
  withApi(program.command("backtest"))
    .description("show what a config would have done with the stored arrivals; it changes nothing")
    .option("--config <file>", "the config file", "openclaw.json")
    .option("--since <duration>", "how far to look back", "7d")
    .option("--trigger <key>", "only this trigger's arrivals, such as webhook:github")
    .action(backtest);
}

async function backtest(options: Options): Promise<void> {
  const { since, trigger = "" } = options;
  const judge = judgeByFile(options.config);
  const comparison = new Comparison(judge);
  const keys = judge.triggers.map(({ key }) => key);
  const { watches } = await callApi<{ watches: WatchView[] }>(options, "GET", "/api/watches");
  // A stored watch goes on as it is, unless the file takes its id.
  const stored = watches.flatMap(({ id, url }) => (url && !keys.includes(`watch:${id}`) ? `watch:${id}` : []));
  let isKnown = !trigger || keys.includes(trigger);
  for (let cursor: string | null = ""; cursor !== null; ) {
    const query = new URLSearchParams({ payload: "true", limit: "200", since, trigger, cursor });
    const page: ArrivalPage = await callApi(options, "GET", `/api/arrivals?${query}`);
    for (const arrival of page.arrivals) if (!stored.includes(arrival.trigger)) comparison.add(arrival);
    isKnown ||= page.arrivals.length > 0;
    cursor = page.nextCursor;
  }
  if (!isKnown) throw noTrigger(options.config, trigger, keys);
  const { triggers } = await callApi<StatusReport>(options, "GET", "/api/status");
  const running = triggers.map(({ kind, id }) => `${kind}:${id}`);
  for (const { key, entry } of judge.triggers)
    if (entry.enabled && !running.includes(key) && key === (trigger || key)) comparison.addNewTrigger(key);
  const usageBy = async (by: UsageKey): Promise<UsageRow[]> =>
    (await callApi<{ usage: UsageRow[] }>(options, "GET", `/api/usage?${new URLSearchParams({ by, since })}`)).usage;
  const report = await comparison.report({ byTrigger: await usageBy("trigger"), byAgent: await usageBy("agent") });
  if (options.json) printJson(report);
  else printReport(report, options);
}

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

function printReport(report: Report, { config, since }: Options): void {
  const { arrivals, changes, unjudged } = report;
  if (arrivals === 0 && unjudged.length > 0) print(`No arrival of the last ${since} could be judged.`);
  else print(`${counted(arrivals, "arrival")} of the last ${since}: ${changes.length || "none"} would differ.`);
  if (arrivals > 0) print(`${config} ${headline(report)}.`);
  for (const { trigger, reason, count } of unjudged)
    print(`Not judged: ${count ? `${count} of ` : ""}${trigger}: ${reason}.`);
  for (const change of changes.slice(0, SHOWN_CHANGES)) printChange(change);
  if (changes.length > SHOWN_CHANGES) print(`\nAnd ${changes.length - SHOWN_CHANGES} more; --json lists them all.`);
}

function headline({ before, after }: Report): string {
  const versus = (then: string, now: string): string => (then === now ? "as before" : `not ${then}`);
  const turns = `would wake the agent ${counted(after.turns, "time")}, ${versus(`${before.turns}`, `${after.turns}`)}`;
  if (before.costUsdPerDay === null || after.costUsdPerDay === null) return `${turns}; the cost of a turn is not known`;
  const cost = dollars(after.costUsdPerDay);
  return `${turns}; about ${cost} a day, ${versus(dollars(before.costUsdPerDay), cost)}`;
}

function printChange({ id, trigger, at, event, differs, before, after }: Change): void {
  print(`\n${clockTime(at)}  ${id}  ${trigger}  ${oneLine(event, 30)}`);
  for (const field of differs as (keyof Fate)[]) {
    // Two long texts may begin alike.
    const from = field === "text" ? Math.max(commonStart(before.text, after.text) - 20, 0) : 0;
    const shown = (fate: Fate): string => {
      const value = field === "outcome" && fate.reason ? `${fate.outcome} (${fate.reason})` : String(fate[field] ?? "");
      return `${from > 0 ? "…" : ""}${oneLine(value.slice(from), 100) || "none"}`;
    };
    print(`  ${field}: ${shown(before)} → ${shown(after)}`);
  }
}

function commonStart(one = "", other = ""): number {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}
