import { usageIn } from "../events/upgrade.ts";
import { dayIn, SECOND } from "../lib/time.ts";
import type { Store } from "../platform/store.ts";
import type { MessageEnded } from "../types/event.ts";
import { Log } from "./log.ts";
import { type Covered, coveredKey, type MessageKey, markBriefed, runKey } from "./messages/coverage.ts";
import { Totals } from "./messages/totals.ts";
import { addUsage } from "./messages/usage.ts";

// Converts version 2 of the bus's store, which is also what version 1 of an export has.

/** The old format of a job's briefings: ranges of the log, plus messages that were included before they ended. */
export interface OldCovered<Place = number> {
  through: Place;
  claims: { run: MessageKey; ranges: [Place, Place][]; early: MessageKey[] }[];
  told: MessageKey[];
}

/** The totals, the usage and the list of sessions were brought up to date only once in 100 events. */
export function addRecentEvents(store: Store, timezone: string): void {
  const rolledUp = store.get<number>("rolledUp") ?? 0;
  const latest = "SELECT source, max(seq), at, notice FROM events WHERE seq > ? AND source IS NOT NULL GROUP BY source";
  for (const { source, at, notice } of store.all<{ source: string; at: number; notice: string }>(latest, rolledUp)) {
    store.run("INSERT OR REPLACE INTO last_notices VALUES (?, ?)", source, notice);
    store.run("UPDATE sessions SET active_at = ? WHERE id = substr(?2, 9) AND ?2 GLOB 'session:*'", at, source);
  }

  const totals = new Totals(timezone, store);
  const { events = {}, triggers = {}, days = [] } = totals.read();
  store.set("totals", { events, triggers, days });
  totals.batch(() => {
    for (const event of new Log(store).after(rolledUp)) {
      totals.addEvent(event);
      if (!event.name.startsWith("message:")) continue;
      const ending = event.data as unknown as MessageEnded;
      for (const line of usageIn(ending, dayIn(timezone, Date.parse(event.timestamp)))) {
        totals.addSpending(line);
        if (ending.spent) addUsage(store, line);
      }
    }
  });
  // A retry could take a count below zero.
  const sums = totals.read();
  for (const tally of [...Object.values(sums.triggers), ...sums.days])
    for (const status of ["dead", "skipped"] as const) tally[status] = Math.max(tally[status], 0);
  store.set("totals", sums);
}

export function upgradeAllCovered(store: Store): void {
  const rows = store.all<{ key: string; value: string }>("DELETE FROM meta WHERE key GLOB 'covered:*' RETURNING *");
  for (const { key, value } of rows) upgradeCovered(store, key, JSON.parse(value));
}

export function upgradeCovered(store: Store, key: string, { through, claims, told }: OldCovered): boolean {
  const job = key.slice("covered:".length);
  if (store.get(coveredKey(job))) return false;
  // Everything that ended before the first range is covered. One timestamp replaces a row per message.
  const first = Math.min(through + 1, ...claims.flatMap(({ ranges }) => ranges.map(([from]) => from)));
  const earliest = "SELECT min(at) AS at FROM events WHERE seq >= ?";
  const since = (store.first<{ at: number | null }>(earliest, first - 1)?.at ?? 0) - SECOND;

  for (const { run, early } of claims) for (const message of early) markBriefed(store, job, runKey(run), message);
  for (const message of told) markBriefed(store, job, "", message);
  const endings = `SELECT seq, data ->> 'sessionId' AS sessionId, data ->> 'messageId' AS messageId FROM events
    WHERE seq <= ? AND at >= ? AND name GLOB 'message:*' ORDER BY seq`;
  for (const { seq, ...message } of store.all<MessageKey & { seq: number }>(endings, through, since - SECOND)) {
    const claim = claims.find(({ ranges }) => ranges.some(([from, to]) => from <= seq && seq <= to));
    markBriefed(store, job, claim ? runKey(claim.run) : "", message);
  }
  store.set(coveredKey(job), {
    since,
    through: 0,
    open: claims.map(({ run }) => ({ run, from: 0 })),
  } satisfies Covered);
  return true;
}
