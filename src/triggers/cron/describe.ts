import { RouseError } from "../../lib/errors.ts";
import { clip } from "../../lib/text.ts";
import { iso } from "../../lib/time.ts";
import { isTimeZone, localTime } from "../../lib/zone.ts";
import { zoneAdvice } from "../../lib/zone-names.ts";
import { parseCrontab } from "./crontab.ts";
import { nextRuns, parseTime, type Timing } from "./schedule.ts";

const MAX_RUNS = 1000;

export async function inWords({ schedule, at = "", timezone }: Timing): Promise<string> {
  if (schedule === undefined) return `Once, at ${localTime(parseTime(at, timezone), timezone)}`;
  const { expression, eitherDay } = parseCrontab(schedule);
  const { default: cronstrue } = await import("cronstrue");
  return cronstrue.toString(withUnevenStepsListed(expression), {
    use24HourTimeFormat: true,
    logicalAndDayFields: !eitherDay,
    throwExceptionOnParseError: false,
  });
}

/** A step that does not divide its field starts again each hour or day: 45 gives the minutes 0 and 45. */
function withUnevenStepsListed(expression: string): string {
  const fields = expression.split(" ");
  const sizes = [60, 60, 24, undefined, 12, undefined].slice(-fields.length);
  const listed = (first: number, last: number, step: number): string =>
    Array.from({ length: Math.floor((last - first) / step) + 1 }, (_, index) => first + index * step).join();
  const spell = (field: string, size = 0): string =>
    field.replace(/(?:\*|(\d+)-(\d+))\/(\d+)/g, (whole, from, to, step) => {
      const lowest = size === 12 ? 1 : 0;
      return size % step ? listed(Number(from ?? lowest), Number(to ?? lowest + size - 1), step) : whole;
    });
  return fields.map((field, index) => spell(field, sizes[index])).join(" ");
}

export async function preview(query: {
  schedule: string;
  timezone: string;
  from?: string;
  count?: string;
}): Promise<{ description: string; runs: string[] }> {
  const { schedule, timezone, from } = query;
  if (!isTimeZone(timezone)) {
    const cause = `"${clip(timezone, 40)}" is not a time zone; ${zoneAdvice(timezone)}`;
    throw new RouseError("invalid_timezone", cause, { status: 400 });
  }
  const count = Number(query.count ?? 5);
  if (!Number.isInteger(count) || count < 1 || count > MAX_RUNS) {
    throw new RouseError("invalid_count", `count must be a whole number from 1 to ${MAX_RUNS}`, { status: 400 });
  }
  const runs = nextRuns(schedule, timezone, from === undefined ? Date.now() : parseTime(from, timezone), count);
  return { description: await inWords({ schedule, timezone }), runs: runs.map(iso) };
}
