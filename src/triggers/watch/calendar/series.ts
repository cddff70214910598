// When one VEVENT takes place.

import ICAL from "ical.js";
import { groupBy } from "../../../lib/groups.ts";
import { DAY, SECOND } from "../../../lib/time.ts";
import type { TimeRange } from "../../../types/calendar.ts";
import { type Component, Unreadable } from "./file.ts";
import { type Reserve, type Rule, repeatsOf } from "./recurrence.ts";
import { timeOf, type WrittenTime } from "./times.ts";
import type { Clock } from "./zones.ts";

/** Anyone who can invite the owner can add a series, and each occurrence may cost a model call. */
const MAX_A_DAY = 24;
const MAX_LENGTH = 100 * 366 * DAY;

/** The times in a property. Of a period, that is its start. */
export const timesIn = (event: Component, name: string): WrittenTime[] =>
  event
    .all(name)
    .flatMap(([, { tzid }, , ...values]) =>
      values.map((value) => timeOf(Array.isArray(value) ? value[0] : value, tzid)),
    );

export function startOf(event: Component): WrittenTime {
  const [start] = [...timesIn(event, "DTSTART"), ...timesIn(event, "RECURRENCE-ID")];
  if (!start) throw new Unreadable("has no start");
  return start;
}

/** Days are counted on the wall, so that an all-day event ends at midnight when the clocks change. */
export function lengthOf(event: Component, clock: Clock): { days: number; ms: number } {
  const [start, [end], duration] = [startOf(event), timesIn(event, "DTEND"), event.text("DURATION")];
  let [days, ms] = [0, 0];
  if (end && start.isDate) days = Math.ceil((end.wall - start.wall) / DAY);
  else if (end) ms = clock({ ...end, zone: end.zone ?? start.zone }) - clock(start);
  else if (/^\+?P/.test(duration)) {
    const parts = ICAL.Duration.fromString(duration);
    days = parts.weeks * 7 + parts.days;
    ms = parts.toSeconds() * SECOND - days * DAY;
  }
  const within = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);
  return { days: within(days, start.isDate ? 1 : 0, MAX_LENGTH / DAY), ms: within(ms, 0, MAX_LENGTH) };
}

/** The starts of a series, among which are all in `range`. Those in `replaced` are left out, as EXDATEs are. */
export function startsOf(
  event: Component,
  replaced: WrittenTime[],
  range: TimeRange,
  { clock, reserve }: { clock: Clock; reserve: Reserve },
): WrittenTime[] {
  const start = startOf(event);
  const inZone = (time: WrittenTime): WrittenTime => ({ ...time, zone: time.zone ?? start.zone });
  const walls = { from: range.from - DAY, to: range.to + DAY };
  const repeats = event.all("RRULE").flatMap(([, , , value]) => {
    const rule = value as Rule;
    const until = rule.until ? timeOf(rule.until) : undefined;
    const to = until ? Math.min(walls.to, until.wall + 2 * DAY) : walls.to;
    if (to <= walls.from) return [];
    const isInTime = (time: WrittenTime): boolean =>
      !until || (until.isDate || start.isDate ? time.wall < dayOf(until) + DAY : clock(time) <= clock(inZone(until)));
    return repeatsOf(rule, start.wall, { ...walls, to }, reserve)
      .map((wall) => ({ ...start, wall }))
      .filter(isInTime);
  });
  const added = timesIn(event, "RDATE").map((time) =>
    time.isDate ? { ...start, wall: time.wall + start.wall - dayOf(start) } : inZone(time),
  );
  const isNear = ({ wall }: WrittenTime): boolean => wall >= walls.from - DAY && wall < walls.to + DAY;
  const starts = [start, ...repeats, ...added].filter(isNear);
  if ([...groupBy(starts, dayOf).values()].some(({ length }) => length > MAX_A_DAY))
    throw new Unreadable("repeats too often");

  const removed = [...timesIn(event, "EXDATE"), ...replaced].filter(isNear);
  // Outlook names a day of an all-day series by its midnight.
  const isDay = (time: WrittenTime): boolean => time.isDate || start.isDate;
  const days = new Set(removed.filter(isDay).map(dayOf));
  const moments = new Set(removed.filter((time) => !isDay(time)).map((time) => clock(inZone(time))));
  return starts.filter((time) => !days.has(dayOf(time)) && !moments.has(clock(time)));
}

const dayOf = ({ wall }: WrittenTime): number => Math.floor(wall / DAY) * DAY;
