// Reads the fields that mutes and follow-ups share.

import { examine, quote, unknown } from "../../config/issues.ts";
import { DAY, iso, parseDuration } from "../../lib/time.ts";
import { localTime } from "../../lib/zone.ts";
import { checkAt, parseTime } from "../cron/schedule.ts";
import type { Trigger } from "../entries.ts";
import { doubtAboutFilter } from "../filter-check.ts";
import { invalid } from "./list.ts";

export const MAX_WHEN = 1000;
const MAX_DAYS = 366;

export const newId = (noun: string): string => `${noun}-${crypto.randomUUID().slice(0, 6)}`;

export function triggerNamed(key: string, triggers: Trigger[]): Trigger {
  const trigger = triggers.find((each) => each.key === key);
  if (trigger) return trigger;
  if (key.startsWith("cron:")) throw invalid("trigger: a job has no arrivals; disable the job to stop it");
  const keys = triggers.map((each) => each.key);
  throw invalid(`trigger: ${unknown("trigger", key, keys)}`);
}

/** Checks a `when` as if it were one of the trigger's rules, since each kind has its own fields. */
export function checkWhen(when: string, { kind: { list }, entry }: Trigger): void {
  const withRule = { ...entry, rules: [{ when }] };
  const mistakes = [...examine(list.schema, withRule).mistakes, ...(list.check?.([withRule], {}) ?? [])];
  const cause = mistakes.find(({ path }) => path.includes("rules"))?.cause ?? doubtAboutFilter(when);
  if (cause) throw invalid(`when: ${cause}`);
}

/** A time, or a duration from now in that direction. */
function timeOf(name: string, text: string, zone: string, direction: 1 | -1): number {
  const duration = parseDuration(text);
  if (duration >= 0) return Date.now() + direction * duration;
  // "By Friday" does not mean as Friday begins, so a date alone is refused.
  const isTime = !checkAt(text, zone) && (direction < 0 || text.includes(":"));
  if (isTime) return parseTime(text, zone);
  throw invalid(`${name}: ${quote(text)} is no time; write one such as "2h", "3d" or "2031-03-01T17:00"`);
}

export function futureTime(name: string, text: string, zone: string): string {
  const time = timeOf(name, text, zone, 1);
  if (time <= Date.now()) throw invalid(`${name}: ${text} has passed: it is ${localTime(Date.now(), zone)} in ${zone}`);
  if (time > Date.now() + MAX_DAYS * DAY) throw invalid(`${name}: must be within ${MAX_DAYS} days`);
  return iso(time);
}

export function pastTime(name: string, text: string, zone: string): number {
  const time = timeOf(name, text, zone, -1);
  if (time > Date.now()) throw invalid(`${name}: must not be in the future`);
  return Math.max(time, 0);
}
