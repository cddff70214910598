import { offsetAt } from "../lib/zone.ts";
import type { Rule, TriggerEntry } from "../types/trigger.ts";
import type { Verdict } from "./filter.ts";
import { testFilter } from "./filter.ts";
import type { Admission, Arrival } from "./kind.ts";

export const WEEKDAYS = ["SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT"];

/** What a `when` sees. `now` is the time of arrival, so a replay or backtest gets the original result. */
export function filterScope(kind: Pick<Admission, "filterScope">, arrival: Arrival, timezone: string): object {
  const time = Date.parse(arrival.timestamp);
  const wall = new Date(time + offsetAt(timezone, time));
  // CEL's whole numbers are BigInts.
  const now = {
    hour: BigInt(wall.getUTCHours()),
    minute: BigInt(wall.getUTCMinutes()),
    weekday: WEEKDAYS[wall.getUTCDay()],
  };
  return { ...(kind.filterScope?.(arrival) ?? arrival.scope), now };
}

/** The first matching rule, and each earlier `when` that failed. With no rules, everything matches. */
export function matchRule<Trigger extends TriggerEntry, Incoming extends Arrival>(
  kind: Admission<Trigger, Incoming>,
  entry: Trigger,
  arrival: Incoming,
  timezone: string,
): { rule?: Rule; failures: Verdict[] } {
  const failures: Verdict[] = [];
  const rules: Rule[] = entry.rules?.length ? entry.rules : [{}];
  const rule = rules.find((rule, index) => {
    if (kind.fits && !kind.fits(rule, arrival)) return false;
    if (rule.when === undefined) return true;
    const verdict = testFilter(rule.when, filterScope(kind, arrival, timezone));
    if (verdict.failure) failures.push({ ...verdict, reason: `rules[${index}].when: ${verdict.reason}` });
    return verdict.matched;
  });
  return { rule, failures };
}
