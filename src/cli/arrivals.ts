import { type Command, Option } from "commander";
import { RouseError } from "../lib/errors.ts";
import type { Answer } from "../triggers/admit.ts";
import { whyNotKept } from "../triggers/arrivals/replay.ts";
import type { ArrivalView } from "../types/arrivals.ts";
import { OUTCOMES } from "../types/arrivals.ts";
import type { StatusReport } from "../types/status.ts";
import { type ApiOptions, apiList, callApi, wholeNumber, withApi } from "./api.ts";
import { clockTime, oneLine, print, printJson, table, zonedTime, zoneInUse } from "./output.ts";

type Selection = ApiOptions & { trigger?: string; outcome?: string; since?: string };
type Replayed = { arrival: string } & (Answer | { status: "failed"; reason: string });

const pathOf = (id: string): string => `/api/arrivals/${encodeURIComponent(id)}`;

async function select(options: Selection, limit: number): Promise<ArrivalView[]> {
  const { trigger, outcome, since } = options;
  const found = await apiList<ArrivalView>(options, "/api/arrivals", "arrivals", { trigger, outcome, since, limit });
  if (found.length > 0 || !trigger) return found;
  // A mistyped key must not look like a trigger with no arrivals.
  const { triggers } = await callApi<StatusReport>(options, "GET", "/api/status");
  const keys = triggers.filter(({ kind }) => kind !== "cron").map(({ kind, id }) => `${kind}:${id}`);
  if (keys.includes(trigger)) return found;
  throw noTrigger("Rouse", trigger, keys);
}

export const noTrigger = (where: string, trigger: string, keys: string[]): RouseError =>
  new RouseError("no_trigger", `${where} has no trigger ${trigger} with arrivals`, {
    fix: keys.length > 0 ? `name one of: ${keys.join(", ")}` : undefined,
  });

export function register(program: Command): void {
  const arrivals = program.command("arrivals").description("see what the triggers heard, and replay it");
  const selecting = (usage: string): Command =>
    withApi(arrivals.command(usage))
      .option("--trigger <key>", "only this trigger's, such as webhook:github")
      .addOption(new Option("--outcome <outcome>", "only those with this outcome").choices(OUTCOMES))
      .option("--since <duration>", 'only those of the last "2h" or "3d"');

  selecting("list")
    .description("list arrivals with their outcome and its reason, newest first")
    .option("--limit <count>", "how many to list", wholeNumber, 20)
    .action(list);
  withApi(arrivals.command("show <id>")).description("show an arrival with its payload").action(show);
  selecting("replay [id...]")
    .description("make new messages of arrivals by today's config: those named, or all that have --outcome")
    .option("--force", "also those that the filter stops")
    .action(replay);
}

async function list(options: Selection & { limit: number }): Promise<void> {
  const arrivals = await select(options, options.limit);
  if (options.json) return printJson({ arrivals });
  if (arrivals.length === 0) return print("No arrivals.");
  const row = (arrival: ArrivalView): string[] => {
    const { at, id, trigger, event, reason, messageId } = arrival;
    return [
      clockTime(at),
      id,
      trigger,
      oneLine(event, 30),
      outcomeOf(arrival),
      oneLine(reason ?? messageId ?? "", 120),
    ];
  };
  table([[`TIME (${zoneInUse()})`, "ID", "TRIGGER", "EVENT", "OUTCOME", "REASON OR MESSAGE"], ...arrivals.map(row)]);
}

const outcomeOf = ({ outcome, count = 1, replayedAs }: ArrivalView): string =>
  `${outcome}${count > 1 ? ` ×${count}` : ""}${replayedAs ? ", replayed" : ""}`;

async function show(id: string, options: ApiOptions): Promise<void> {
  const arrival = await callApi<ArrivalView>(options, "GET", pathOf(id));
  if (options.json) return printJson(arrival);
  const { trigger, at, event, reason } = arrival;
  const { sessionId: session, messageId: message } = arrival.replayedAs ?? arrival;
  const fields = { id, trigger, time: zonedTime(at), event, outcome: outcomeOf(arrival), reason, session, message };
  table(Object.entries(fields).flatMap(([name, value]) => (value ? [[name, value]] : [])));
  print("");
  if (arrival.payloadOmitted) print(`Its payload was not kept: ${whyNotKept(arrival)}.`);
  else printJson(arrival.payload);
}

async function replay(ids: string[], options: Selection & { force?: boolean }): Promise<void> {
  const { force, trigger, outcome, since, json } = options;
  if (ids.length > 0 ? trigger || outcome || since : !outcome) {
    const fix = "give either ids, or a selection such as --trigger webhook:github --outcome filtered";
    throw new RouseError("nothing_chosen", "it is not clear which arrivals to replay", { fix });
  }
  const chosen = ids.length > 0 ? ids : (await select(options, Infinity)).map(({ id }) => id).reverse();
  // So the same command can be run again after a failure, or after one more change to the filter.
  const once = outcome === "filtered";
  const results: Replayed[] = [];
  for (const arrival of chosen) {
    const answer = await callApi<Answer>(options, "POST", `${pathOf(arrival)}/replay`, { force, once }).catch(
      (thrown) => {
        const { code, message } = RouseError.from(thrown);
        if (ids.length === 1 || !["not_kept", "no_trigger", "no_arrival"].includes(code)) throw thrown;
        process.exitCode = 1;
        return { status: "failed" as const, reason: message };
      },
    );
    if (json && ids.length === 1) return printJson(answer);
    results.push({ arrival, ...answer });
    if (!json) print(`${arrival}  ${answer.status}: ${oneLine("id" in answer ? answer.id : (answer.reason ?? ""))}`);
  }
  if (json) printJson({ replays: results });
  else printTotals(results);
}

function printTotals(results: Replayed[]): void {
  const count = (wanted: Replayed["status"]): number => results.filter(({ status }) => status === wanted).length;
  const notes = [
    count("duplicate") && `${count("duplicate")} had a message already.`,
    count("filtered") && `Today's config filters ${count("filtered")}; --force passes the filter.`,
    count("failed") && `${count("failed")} could not be replayed.`,
  ];
  print([`Replayed ${count("accepted")} of ${results.length}.`, ...notes.filter(Boolean)].join(" "));
}
