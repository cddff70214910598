// As in lib/zone.ts, a "wall" time is what a zone's clocks show, written as if it were UTC.

import { iso } from "../../../lib/time.ts";
import { Unreadable } from "./file.ts";

export interface WrittenTime {
  wall: number;
  isDate: boolean;
  /** Unset for a date, and for a time that is local wherever the owner is. */
  zone?: string;
}

/** Reads a value of ical.js, which makes "2031-03-01T::" of a date that lacks `VALUE=DATE`. */
export function timeOf(value: unknown, zone?: string): WrittenTime {
  const [, day = "", clock, utc] = /^(\d{4}-\d\d-\d\d)(?:T::|T(\d\d:\d\d):(?:\d\d)?(Z)?)?$/.exec(String(value)) ?? [];
  const seconds = Number(String(value).slice(17, 19)) || 0;
  const minute = Date.parse(`${day}T${clock ?? "00:00"}:00Z`);
  if (Number.isNaN(minute) || !iso(Date.parse(day)).startsWith(day))
    throw new Unreadable("has an invalid time", String(value));
  return { wall: minute + seconds * 1000, isDate: !clock, zone: utc ? "UTC" : clock && zone };
}
