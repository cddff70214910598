// A "wall" time is what a zone's clocks show, written as if it were UTC. Nothing here reads the host's zone.
import { DAY, iso, SECOND } from "./time.ts";

const formats = new Map<string, Intl.DateTimeFormat>();

function formatOf(timeZone: string): Intl.DateTimeFormat {
  const key = timeZone.toLowerCase();
  const format = formats.get(key) ?? new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
  formats.set(key, format);
  return format;
}

export function isTimeZone(zone: string): boolean {
  try {
    // Newer runtimes also take "+08:00", and older ones do not.
    return zone === "UTC" || (/^[a-z]/i.test(zone) && Boolean(formatOf(zone)));
  } catch {
    return false;
  }
}

/** How far the zone's clocks are ahead of UTC at that moment. */
export function offsetAt(zone: string, time: number): number {
  if (zone === "UTC") return 0;
  const [, sign, hours = 0, minutes = 0, seconds = 0] =
    /GMT([+-])(\d+):(\d+)(?::(\d+))?/.exec(formatOf(zone).format(time)) ?? [];
  return (sign === "-" ? -SECOND : SECOND) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
}

/** A moment as the zone's clocks show it: "2031-03-01 09:00", with seconds if it has any. */
export const localTime = (time: number, zone: string): string =>
  iso(time + offsetAt(zone, time))
    .replace("T", " ")
    .replace(/(:00)?\.\d+Z$/, "");

/** The moment at which clocks change between two whole seconds, at most a few days apart. */
export function clockChange(zone: string, from: number, to: number): number | undefined {
  const offset = offsetAt(zone, from);
  if (offsetAt(zone, to) === offset) return undefined;
  let [before, after] = [from, to];
  while (after - before > SECOND) {
    const middle = before + Math.floor((after - before) / 2 / SECOND) * SECOND;
    if (offsetAt(zone, middle) === offset) before = middle;
    else after = middle;
  }
  return after;
}

/** When the clocks first reach a wall time: the first pass of a repeated hour, or the jump over a skipped one. */
export function whenClocksReach(zone: string, wall: number): number {
  const unchanged = wall - offsetAt(zone, wall - DAY);
  const change = clockChange(zone, wall - DAY, unchanged);
  return change === undefined ? unchanged : Math.max(change, wall - offsetAt(zone, change));
}

/** The latest wall time that the clocks have shown so far. In a repeated hour, that is the end of its first pass. */
export function latestWall(zone: string, time: number): number {
  const change = clockChange(zone, time - DAY, time);
  const moments = change === undefined ? [time] : [time, change - SECOND];
  return Math.max(...moments.map((moment) => moment + offsetAt(zone, moment)));
}

export const nextMidnight = (zone: string, time: number): number =>
  whenClocksReach(zone, (Math.floor(latestWall(zone, time) / DAY) + 1) * DAY);

/** Reads "2031-03-01" or "2031-03-01T09:00" in a zone, unless the text has an offset. NaN for anything else. */
export function parseLocalTime(text: string, zone: string): number {
  const [, day, clock = "00:00", offset] = /^(\d{4}-\d\d-\d\d)(?:[T ]([\d:.]+)(Z|[+-][\d:]+)?)?$/.exec(text) ?? [];
  const time = day ? Date.parse(`${day}T${clock}${offset ?? "Z"}`) : Number.NaN;
  return offset || Number.isNaN(time) ? time : whenClocksReach(zone, time);
}
