import { entriesOf } from "../config/file.ts";
import type { Config } from "../config/load.ts";
import { DAY, MINUTE, SECOND } from "../lib/time.ts";
import { type BilledUsage, sumOf, times } from "../platform/meter.ts";
import type { Quota } from "../types/status.ts";
import type { TriggerTraits } from "../types/trigger.ts";

const WARNING_SHARE = 0.5;
/** A safety margin for counts that are lost or have not reached the bus yet. */
const MARGIN = 1.2;
/** An object that is awake is billed for 128 MB. */
const GB_SECONDS_PER_MS = 0.128 / SECOND;

/** The Free plan's daily limits. `scale` turns a count into the limit's unit. */
const QUOTAS: { name: string; limit: number; of: keyof BilledUsage; scale: number }[] = [
  { name: "Worker requests", limit: 100_000, of: "workerRequests", scale: MARGIN },
  { name: "Object requests", limit: 100_000, of: "requests", scale: MARGIN },
  { name: "Rows written", limit: 100_000, of: "rowsWritten", scale: MARGIN },
  { name: "Rows read", limit: 5_000_000, of: "rowsRead", scale: MARGIN },
  { name: "KV reads", limit: 100_000, of: "kvReads", scale: 1 },
  { name: "KV writes", limit: 1000, of: "kvWrites", scale: 1 },
  { name: "Time awake (GB-s)", limit: 13_000, of: "awakeMs", scale: MARGIN * GB_SECONDS_PER_MS },
];

/** Ticks and empty polls report no usage. It is estimated from the config with these amounts. */
const TICK: BilledUsage = { workerRequests: 1, requests: 3, rowsRead: 30, awakeMs: 200 };
/** The cost of visiting one session. `TICK` includes one visit. */
const VISIT: BilledUsage = { requests: 1, rowsRead: 21, awakeMs: 50 };
const CHECK: BilledUsage = { requests: 2, rowsWritten: 3.35, rowsRead: 14, awakeMs: SECOND };
/** Each poller gets the tick every half hour. */
const POLLER_DAY = times({ requests: 1, rowsWritten: 1, rowsRead: 3 }, 48);
const MAILBOX_POLL: BilledUsage = { requests: 2, rowsWritten: 0.05, rowsRead: 25, awakeMs: SECOND };

export const useOfChecks = (checks: number): BilledUsage => times(CHECK, checks);

/** The most checks that polling triggers make in a day. */
export function checksADay(config: Config, kinds: TriggerTraits[]): number {
  const counts = kinds.flatMap(({ list, poll }) =>
    poll ? entriesOf(config, list).map((entry) => (entry.enabled ? DAY / poll.everyMs(entry) : 0)) : [],
  );
  return Math.round(counts.reduce((sum, count) => sum + count, 0));
}

/** Estimates the usage of ticks, checks and mailboxes since 00:00 UTC. `visits` is per tick. */
export function routineUse(config: Config, kinds: TriggerTraits[], visits: number): BilledUsage {
  const mailboxes = kinds.flatMap(({ name, list }) => (name === "gmail" ? entriesOf(config, list) : []));
  const pollers = kinds.flatMap(({ poll, list }) => (poll ? entriesOf(config, list) : []));
  const aMinute = sumOf(TICK, times(VISIT, Math.max(visits - 1, 0)), times(MAILBOX_POLL, mailboxes.length));
  const aDay = sumOf(
    times(aMinute, DAY / MINUTE),
    times(CHECK, checksADay(config, kinds)),
    times(POLLER_DAY, pollers.length),
  );
  return times(aDay, (Date.now() % DAY) / DAY);
}

export const quotasOf = (used: BilledUsage): Quota[] =>
  QUOTAS.map(({ name, limit, of, scale }) => {
    const amount = Math.ceil((used[of] ?? 0) * scale);
    return { name, used: amount, limit, share: Math.min(amount / limit, 1) };
  });

/** Warns of each quota that empty checks alone could use more than half of. */
export const quotaWarnings = (checks: number): string[] =>
  quotasOf(times(CHECK, checks))
    .filter(({ share }) => share > WARNING_SHARE)
    .map(({ name, used, limit }) => {
      const percent = Math.round((100 * used) / limit);
      return `watches: ${checks} checks a day take up to ${percent}% of the Free plan's quota "${name}"; make "every" longer`;
    });
