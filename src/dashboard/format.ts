import { DAY, HOUR, MINUTE, SECOND } from "../lib/time.ts";
import type { Target } from "../types/message.ts";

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

const CLOCK = { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" } as const;

/** In the user's time zone. The current year is omitted. */
export function absolute(time: string): string {
  const date = new Date(time);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date.toLocaleString(undefined, { ...CLOCK, year });
}

/** With the year and the offset, which show a rare schedule and a change of the clocks. */
export const inZone = (time: string, timeZone: string): string =>
  new Date(time).toLocaleString(undefined, { ...CLOCK, year: "numeric", timeZone, timeZoneName: "shortOffset" });

export const duration = (ms: number): string => (ms < SECOND ? `${ms} ms` : `${(ms / SECOND).toFixed(1)} s`);

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;

export const cents = (usd: number): string => (usd > 0 && usd < 0.01 ? "<$0.01" : `$${usd.toFixed(2)}`);

export const channelNames = (replyTo: string | (string | Target)[]): string =>
  [replyTo]
    .flat()
    .map((target) => (typeof target === "string" ? target : target.channel))
    .join(", ") || "None";
