import * as field from "../config/fields.ts";
import { quote } from "../config/issues.ts";
import { DAY, HOUR, MINUTE } from "../lib/time.ts";
import { latestWall, whenClocksReach } from "../lib/zone.ts";

const SPAN = /^(\d\d?):(\d\d) ?[-–] ?(\d\d?):(\d\d)$/;

/** Milliseconds since midnight, or `undefined` for an invalid time. */
function timeOfDay(hours = "", minutes = ""): number | undefined {
  const time = Number(hours) * HOUR + Number(minutes) * MINUTE;
  return Number(minutes) < 60 && time <= DAY ? time % DAY : undefined;
}

/** The start and the end, or the mistake. */
function read(hours: string): { start: number; end: number } | string {
  const match = SPAN.exec(hours);
  if (!match) return `${quote(hours)} is no span of hours; write one on the 24-hour clock, such as "22:00-07:30"`;
  const [start, end] = [timeOfDay(match[1], match[2]), timeOfDay(match[3], match[4])];
  if (start === undefined || end === undefined)
    return `its ${start === undefined ? "start" : "end"} is no time of day; those go from 00:00 to 24:00`;
  return start === end ? "starts and ends at the same time, so nothing would ever be posted" : { start, end };
}

export const quietHoursField = field.checked((hours) => {
  const span = read(hours);
  return typeof span === "string" && span;
});

/**
 * When the hours that are in force at `time` end. Unset outside them. They start and end when the clocks first reach
 * that time, so a repeated hour does neither twice.
 */
export function quietUntil(hours: string, zone: string, time: number): number | undefined {
  const span = read(hours);
  if (typeof span === "string") return undefined;
  const wall = latestWall(zone, time - (time % MINUTE));
  const sinceStart = (wall - span.start) % DAY;
  const length = (span.end - span.start + DAY) % DAY;
  if (sinceStart >= length) return undefined;
  const end = whenClocksReach(zone, wall - sinceStart + length);
  // The clocks can jump from before the end to after the next start.
  return quietUntil(hours, zone, end) ?? end;
}
