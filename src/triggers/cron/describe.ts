import { RouseError } from "../../lib/errors.ts";
import { clip } from "../../lib/text.ts";
import { iso } from "../../lib/time.ts";
import { isTimeZone, localTime } from "../../lib/zone.ts";
import { parseCrontab } from "./crontab.ts";
import { nextRuns, parseTime, type Timing } from "./schedule.ts";

const MAX_RUNS = 1000;

export async function inWords({ schedule, at = "", timezone }: Timing): Promise<string> {
  if (schedule === undefined) return `Once, at ${localTime(parseTime(at, timezone), timezone)}`;
  const { expression, eitherDay } = parseCrontab(schedule);
  const { default: cronstrue } = await import("cronstrue");
  return cronstrue.toString(expression, {
    use24HourTimeFormat: true,
    logicalAndDayFields: !eitherDay,
    throwExceptionOnParseError: false,
  });
}

/** A schedule in words, and its next runs. */
export async function preview(query: {
  schedule: string;
  timezone: string;
  from?: string;
  count?: string;
}): Promise<{ description: string; runs: string[] }> {
  const { schedule, timezone, from } = query;
  if (!isTimeZone(timezone)) {
    const cause = `"${clip(timezone, 40)}" is not a time zone; use an IANA name such as Europe/Berlin`;
    throw new RouseError("invalid_timezone", cause, { status: 400 });
  }
  const count = Number(query.count ?? 5);
  if (!Number.isInteger(count) || count < 1 || count > MAX_RUNS) {
    throw new RouseError("invalid_count", `count must be a whole number from 1 to ${MAX_RUNS}`, { status: 400 });
  }
  const runs = nextRuns(schedule, timezone, from === undefined ? Date.now() : parseTime(from, timezone), count);
  return { description: await inWords({ schedule, timezone }), runs: runs.map(iso) };
}
