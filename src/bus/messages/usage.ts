import { DAY, dayIn } from "../../lib/time.ts";
import type { Store } from "../../platform/store.ts";
import type { UsageKey, UsageLine, UsageRow } from "../../types/usage.ts";

// The table `usage`: what turns have used, by the day it was spent, the trigger and the agent.

const KEPT = 400 * DAY;
const AMOUNTS = ["turns", "unpricedTurns", "tokens", "inputTokens", "outputTokens", "costUsd"] as const;

export function addUsage(store: Store, line: UsageLine): void {
  const values = [line.day, line.trigger, line.agent, ...AMOUNTS.map((name) => line[name])];
  const sums = AMOUNTS.map((name) => `${name} = ${name} + excluded.${name}`);
  store.run(`INSERT INTO usage VALUES (${values.map(() => "?")}) ON CONFLICT DO UPDATE SET ${sums}`, ...values);
}

/** Sorted by date for `day`, and otherwise by cost and then by tokens, highest first. */
export function usageBy(store: Store, key: UsageKey, fromDay: string): UsageRow[] {
  const query = `SELECT "${key}" AS key, ${AMOUNTS.map((name) => `sum(${name}) AS ${name}`)} FROM usage
    WHERE day >= ? GROUP BY 1 ORDER BY ${key === "day" ? "" : "costUsd DESC, tokens DESC,"} key`;
  return store.all<UsageRow & { costUsd: number }>(query, fromDay).map((row) => ({
    ...row,
    costUsd: row.costUsd > 0 || row.unpricedTurns < row.turns ? Number(row.costUsd.toFixed(9)) : null,
  }));
}

export function pruneUsage(store: Store, timezone: string): void {
  store.run("DELETE FROM usage WHERE day < ?", dayIn(timezone, Date.now() - KEPT));
}
