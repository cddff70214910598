import { RouseError } from "../../lib/errors.ts";
import { clip } from "../../lib/text.ts";
import { DAY, iso, SECOND } from "../../lib/time.ts";
import { clockChange, latestWall, localTime, offsetAt, whenClocksReach } from "../../lib/zone.ts";
import { type Crontab, parseCrontab } from "./crontab.ts";

/** When a job runs: by a crontab `schedule`, or once `at` a time. */
export interface Timing {
  schedule?: string;
  at?: string;
  timezone: string;
}

/** Gives the first run after a moment, if there is one. */
export type NextRun = (after: number) => number | undefined;

/** No zone's clocks jump this far, or twice in this time. */
const LOOK_AHEAD = 2 * DAY;
/** 29 February falls on a given weekday at least every 40 years. */
const HORIZON = 41 * 366 * DAY;
const TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?(?:(Z)|([+-]\d\d):?(\d\d)?)?)?$/i;

export const checkSchedule = (expression: string): string | undefined => mistakeIn(() => parseCrontab(expression));
export const checkAt = (at: string, zone: string): string | undefined => mistakeIn(() => parseTime(at, zone));

function mistakeIn(parse: () => unknown): string | undefined {
  try {
    parse();
    return undefined;
  } catch (error) {
    return RouseError.from(error).message;
  }
}

/** An ISO 8601 date or time, to the second. Without an offset it is in `zone`. */
export function parseTime(text: string, zone: string): number {
  const [, date, hour = "0", minute = "00", second = "00", utc, offsetHours, offsetMinutes = "00"] =
    TIME.exec(text.trim()) ?? [];
  const local = `${date}T${hour.padStart(2, "0")}:${minute}:${second}`;
  const wall = Date.parse(`${local}Z`);
  const time = offsetHours ? Date.parse(`${local}${offsetHours}:${offsetMinutes}`) : wall;
  // Date.parse rolls 30 February over into March.
  if (Number.isNaN(time) || !iso(wall).startsWith(local)) {
    const cause = `"${clip(text, 40)}" is not a valid time; write it as 2031-03-01, 2031-03-01T09:00 or 2031-03-01T09:00+01:00`;
    throw new RouseError("invalid_time", cause, { status: 400 });
  }
  return utc || offsetHours ? time : whenClocksReach(zone, wall);
}

export function refusePast({ at, timezone }: Timing): void {
  if (at === undefined || parseTime(at, timezone) > Date.now()) return;
  const cause = `${at} has passed: it is ${localTime(Date.now(), timezone)} in ${timezone}`;
  throw new RouseError("invalid_time", cause, { status: 400 });
}

export function runsOf({ schedule, at = "", timezone }: Timing): NextRun {
  if (schedule === undefined) {
    const time = parseTime(at, timezone);
    return (after) => (time > after ? time : undefined);
  }
  const crontab = parseCrontab(schedule);
  const next = crontab.fixedHours ? nextAtFixedHours : nextByWallClock;
  return (after) => next(crontab, timezone, Math.floor(after / SECOND) * SECOND);
}

export function nextRuns(schedule: string, timezone: string, from: number, count: number): number[] {
  const next = runsOf({ schedule, timezone });
  const runs: number[] = [];
  for (let run = next(from); run !== undefined && runs.length < count; run = next(run)) runs.push(run);
  return runs;
}

/** The last run from `first` up to `now`. It uses binary search, so a year of missed seconds takes about 25 steps. */
export function latestRun(next: NextRun, first: number, now: number): number {
  let [latest, limit] = [first, now];
  while ((next(latest) ?? Number.POSITIVE_INFINITY) <= now) {
    const middle = Math.floor((latest + limit) / 2);
    const run = next(middle);
    if (run !== undefined && run <= now) latest = run;
    else limit = middle;
  }
  return latest;
}

/** Each time of day runs once: at the jump if its hour is skipped, and on the first pass if it is repeated. */
function nextAtFixedHours(crontab: Crontab, zone: string, after: number): number {
  return whenClocksReach(zone, crontab.nextWall(latestWall(zone, after) + SECOND));
}

/** Whenever the clocks match: never in a skipped hour, and on both passes of a repeated one. */
function nextByWallClock(crontab: Crontab, zone: string, after: number): number | undefined {
  for (let from = after + SECOND; from < after + HORIZON; ) {
    const offset = offsetAt(zone, from);
    const run = crontab.nextWall(from + offset) - offset;
    const checked = Math.min(run, from + LOOK_AHEAD);
    const change = clockChange(zone, from, checked);
    if (change === undefined && run === checked) return run;
    from = change ?? Math.max(checked, run - LOOK_AHEAD);
  }
  return undefined;
}
