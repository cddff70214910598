// Expands a recurrence rule in wall time. ical.js does the stepping, within a limit: it has rules that never return.

import ICAL from "ical.js";
import { groupBy } from "../../../lib/groups.ts";
import { DAY, HOUR, iso, MINUTE, SECOND } from "../../../lib/time.ts";
import type { TimeRange } from "../../../types/calendar.ts";
import { Unreadable } from "./file.ts";

type Values = number | number[];

/** As ical.js parses it. */
export interface Rule {
  freq: string;
  interval?: number;
  count?: number;
  until?: string;
  byday?: string | string[];
  bymonth?: Values;
  bymonthday?: Values;
  byyearday?: Values;
  byweekno?: Values;
  bysetpos?: Values;
}

/** The steps that a calendar's long series share. An ordinary series needs none of them. */
export interface Reserve {
  steps: number;
}

const FREE_STEPS = 500;
const MAX_STEPS = 30_000;
const PERIODS: Record<string, number> = {
  SECONDLY: SECOND,
  MINUTELY: MINUTE,
  HOURLY: HOUR,
  DAILY: DAY,
  WEEKLY: 7 * DAY,
};

export const newReserve = (): Reserve => ({ steps: 300_000 });

const listOf = (values: Values = []): number[] => [values].flat();
const yearOf = (wall: number): number => new Date(wall).getUTCFullYear();
const monthOf = (wall: number): number => new Date(wall).getUTCMonth() + 1;
const dateOf = (wall: number): number => new Date(wall).getUTCDate();
const icalTimeOf = (wall: number): ICAL.Time => ICAL.Time.fromDateTimeString(iso(wall).slice(0, 19));
const wallOf = ({ year, month, day, hour, minute, second }: ICAL.Time): number =>
  Date.UTC(year, month - 1, day, hour, minute, second);

/** The repeats of a series that begins at `start`, within `range`. The caller applies UNTIL, which can be in UTC. */
export function repeatsOf(rule: Rule, start: number, range: TimeRange, reserve: Reserve): number[] {
  const { count, until, bysetpos, ...plain } = rule;
  const period = PERIODS[rule.freq];
  if (!rule.freq || rule.byweekno || (bysetpos && period && rule.freq !== "WEEKLY") || (rule.interval ?? 1) > 10_000)
    throw new Unreadable("repeats by a rule that Rouse cannot follow");
  if (start >= range.to) return [];

  // ical.js gets BYSETPOS wrong, and BYMONTH in a monthly rule. It also turns 30 February into a day in March.
  const isAnniversary = rule.freq === "YEARLY" && !(rule.byday ?? rule.bymonthday ?? rule.byyearday);
  const months = listOf(rule.bymonth);
  if (rule.freq !== "YEARLY") delete plain.bymonth;
  const first = earlierStart(rule, start, count ? start : Math.max(range.from, start));
  const last = bysetpos ? range.to + (period ?? (rule.freq === "YEARLY" ? 366 : 31) * DAY) : range.to;
  const isCounted = (wall: number): boolean =>
    (months.length === 0 || months.includes(monthOf(wall))) && (!isAnniversary || dateOf(wall) === dateOf(start));

  const walls: number[] = [];
  let later = 0;
  for (const wall of stepsOf(plain, first, last, reserve)) {
    if (!isCounted(wall)) continue;
    walls.push(wall);
    if (count && !bysetpos && wall > start && ++later >= count) break;
  }
  return (bysetpos ? atPositions(rule, walls) : walls)
    .filter((wall) => wall > start)
    .slice(0, count ? count - 1 : undefined)
    .filter((wall) => wall >= range.from && wall < range.to);
}

/**
 * A start that is in step with the series, and a whole period or more before `from`. That skips the years since the
 * series began. It also leaves out the first period, which ical.js does not check against all of the rule.
 */
function earlierStart({ freq, interval = 1 }: Rule, start: number, from: number): number {
  const period = (PERIODS[freq] ?? 0) * interval;
  if (period) return start + (Math.floor((from - start) / period) - 1) * period;
  const months = freq === "YEARLY" ? 12 * interval : interval;
  const elapsed = 12 * (yearOf(from) - yearOf(start)) + monthOf(from) - monthOf(start);
  // Not every month has that day.
  for (let periods = Math.floor(elapsed / months) - 1; periods > -50; periods--) {
    const date = new Date(start);
    date.setUTCMonth(date.getUTCMonth() + periods * months);
    if (date.getUTCDate() === dateOf(start) && date.getUTCFullYear() > 1000) return date.getTime();
  }
  return start;
}

function* stepsOf(rule: Rule, first: number, last: number, reserve: Reserve): Generator<number> {
  let steps = 0;
  const spend = (amount: number): void => {
    steps += amount;
    if (steps <= FREE_STEPS) return;
    if (rule.freq === "SECONDLY" || rule.freq === "MINUTELY") throw new Unreadable("repeats too often");
    reserve.steps -= amount;
    if (steps > MAX_STEPS || reserve.steps < 0) throw new Unreadable("repeats too often");
  };
  const sorted = Object.entries(rule).map(([part, values]) => [
    part,
    Array.isArray(values) && part !== "byday" ? values.toSorted((a, b) => a - b) : values,
  ]);
  const recur = ICAL.Recur.fromData({ ...Object.fromEntries(sorted), until: icalTimeOf(last) });
  const iterator = new ICAL.RecurIterator({ rule: recur, dtstart: icalTimeOf(first), initialized: true });

  // Each of the library's loops calls one of these methods.
  const inner = iterator as unknown as Record<string, (argument?: number) => unknown>;
  const wrap = (method: string, around: (call: () => unknown, argument: number) => unknown): void => {
    const original = inner[method];
    inner[method] = (argument) => around(() => original?.call(iterator, argument), argument ?? 0);
  };
  const charge = (method: string, cost: (argument: number) => number): void =>
    wrap(method, (call, argument) => {
      spend(cost(argument));
      return call();
    });
  // Accepting a step that is past the end stops a rule that never occurs.
  wrap("check_contracting_rules", (call) => wallOf(iterator.last) > last || call());
  charge("check_contracting_rules", () => 1);
  charge("increment_month", () => 1);
  charge("expand_year_days", () => 5);
  charge("increment_monthday", (days) => Math.floor(days / 30));
  try {
    inner.init?.();
    for (let time = iterator.next(); time; time = iterator.next()) yield wallOf(time);
  } catch (error) {
    if (error instanceof Unreadable) throw error;
    if (!/no valid occurrences/.test(String(error))) throw new Unreadable("repeats by a rule that Rouse cannot follow");
  }
}

/** Applies BYSETPOS, as in "the last working day of the month". */
function atPositions(rule: Rule & { wkst?: number }, walls: number[]): number[] {
  // ical.js numbers the days from Sunday as 1, and day 0 of Unix time was a Thursday.
  const weekOf = (wall: number): number => Math.floor((wall / DAY + 5 - (rule.wkst ?? 2)) / 7);
  const periodOf = (wall: number): number =>
    rule.freq === "WEEKLY" ? weekOf(wall) : 12 * yearOf(wall) + (rule.freq === "MONTHLY" ? monthOf(wall) : 0);
  const positions = listOf(rule.bysetpos);
  return [...groupBy([...new Set(walls)], periodOf).values()].flatMap((period) =>
    period.filter((_, at) => positions.includes(at + 1) || positions.includes(at - period.length)),
  );
}
