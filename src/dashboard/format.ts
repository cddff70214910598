import { DAY, HOUR, MINUTE, SECOND } from "../lib/time.ts";

const UNITS = [
  ["day", DAY],
  ["hour", HOUR],
  ["minute", MINUTE],
] as const;

const relativeFormat = new Intl.RelativeTimeFormat("en", { style: "short" });

export function relative(time: string): string {
  const distance = Date.parse(time) - Date.now();
  const [unit, length] = UNITS.find(([, length]) => Math.abs(distance) >= length) ?? [];
  if (unit && length) return relativeFormat.format(Math.round(distance / length), unit);
  return distance > SECOND ? "in under a minute" : "just now";
}

/** In the reader's own zone, unless one is given. */
export const absolute = (time: string, timeZone?: string): string =>
  new Date(time).toLocaleString(undefined, {
    timeZone,
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  });

export const duration = (ms: number): string => (ms < SECOND ? `${ms} ms` : `${(ms / SECOND).toFixed(1)} s`);

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;
