import { parseCronExpression } from "cron-schedule";
import { RouseError } from "../../lib/errors.ts";
import { clip } from "../../lib/text.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../../lib/time.ts";

/** A crontab expression, understood. */
export interface Crontab {
  /** Five or six fields, with single spaces. */
  expression: string;
  /** The hour field does not start with `*`. */
  fixedHours: boolean;
  /** A day needs to match only one of the two day fields. */
  eitherDay: boolean;
  /** The first wall time at or after this one that matches. */
  nextWall(wall: number): number;
  /** The least wall time between two runs, taking it to run every day. */
  shortestGap(): number;
}

interface Field {
  name: string;
  min: number;
  max: number;
  names?: string[];
}

const FIELDS: Field[] = [
  { name: "second", min: 0, max: 59 },
  { name: "minute", min: 0, max: 59 },
  { name: "hour", min: 0, max: 23 },
  { name: "day of month", min: 1, max: 31 },
  { name: "month", min: 1, max: 12, names: "jan feb mar apr may jun jul aug sep oct nov dec".split(" ") },
  { name: "day of week", min: 0, max: 7, names: "sun mon tue wed thu fri sat".split(" ") },
];

const NICKNAMES = new Map([
  ["@yearly", "0 0 1 1 *"],
  ["@annually", "0 0 1 1 *"],
  ["@monthly", "0 0 1 * *"],
  ["@weekly", "0 0 * * 0"],
  ["@daily", "0 0 * * *"],
  ["@midnight", "0 0 * * *"],
  ["@hourly", "0 * * * *"],
]);

const LONGEST_MONTHS = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
const MAX_LENGTH = 1000;

const mistake = (cause: string): RouseError => new RouseError("invalid_schedule", cause, { status: 400 });

export function parseCrontab(text: string): Crontab {
  const fields = splitFields(text);
  const expression = fields.join(" ");
  const { seconds, minutes, hours, days, months, weekdays } = parseCronExpression(expression);
  const [hourIsFixed = false, dayIsFixed = false, , weekdayIsFixed = false] = fields
    .slice(-4)
    .map((field) => !field.startsWith("*"));
  const eitherDay = dayIsFixed && weekdayIsFixed;
  if (!eitherDay && !months.some((month) => Math.min(...days) <= (LONGEST_MONTHS[month] ?? 0))) {
    throw mistake(`it would never run: none of its months has a day ${days[0]}`);
  }

  function runsOn(date: Date): boolean {
    const [day, weekday] = [days.includes(date.getUTCDate()), weekdays.includes(date.getUTCDay())];
    return months.includes(date.getUTCMonth()) && (eitherDay ? day || weekday : day && weekday);
  }

  function firstTimeOfDay(from: number): number | undefined {
    for (const hour of hours.filter((hour) => (hour + 1) * HOUR > from)) {
      for (const minute of minutes) {
        const start = hour * HOUR + minute * MINUTE;
        const second = start + MINUTE > from ? seconds.find((second) => start + second * SECOND >= from) : undefined;
        if (second !== undefined) return start + second * SECOND;
      }
    }
    return undefined;
  }

  return {
    expression,
    fixedHours: hourIsFixed,
    eitherDay,
    nextWall(wall: number): number {
      for (let day = Math.floor(wall / DAY) * DAY; ; day += DAY) {
        const time = runsOn(new Date(day)) ? firstTimeOfDay(wall - day) : undefined;
        if (time !== undefined) return day + time;
      }
    },
    shortestGap(): number {
      const times = hours.flatMap((hour) =>
        minutes.flatMap((minute) => seconds.map((second) => hour * HOUR + minute * MINUTE + second * SECOND)),
      );
      const tomorrow = DAY + (times[0] ?? 0);
      return times.reduce((least, time, index) => Math.min(least, (times[index + 1] ?? tomorrow) - time), DAY);
    },
  };
}

/** `cron-schedule` reads `1#2` as 1 and `5/15` as 5, so every field is checked before it gets there. */
function splitFields(text: string): string[] {
  if (text.length > MAX_LENGTH) throw mistake(`a schedule has at most ${MAX_LENGTH} characters`);
  const typed = text.trim().toLowerCase();
  const fields = (NICKNAMES.get(typed) ?? typed).match(/\S+/g) ?? [];
  if (fields[0]?.startsWith("@")) {
    throw mistake(`"${clip(typed, 40)}" is not supported; use ${[...NICKNAMES.keys()].join(", ")} or five fields`);
  }
  if (fields.length !== 5 && fields.length !== 6) {
    throw mistake(
      `expected 5 fields (minute, hour, day of month, month, day of week) or 6 with seconds first, found ${fields.length}; "0 8 * * *" is 08:00 every day`,
    );
  }
  FIELDS.slice(-fields.length).forEach((field, index) => {
    for (const item of fields[index]?.split(",") ?? []) checkItem(item, field);
  });
  return fields;
}

function checkItem(item: string, { name, min, max, names = [] }: Field): void {
  const refuse = (cause: string): RouseError => mistake(`${name} "${clip(item, 40)}" ${cause}`);
  const allowed = `${min}-${max}${names.length > 0 ? ` or ${names[0]}-${names.at(-1)}` : ""}`;
  const [matched, first, last, step] = /^(?:\*|(\w+)(?:-(\w+))?)(?:\/(\d+))?$/.exec(item) ?? [];
  const unsupported = `is not supported; use ${allowed}, with * , - and /`;
  if (!matched) throw refuse(unsupported);

  const [start = min, end = max] = [first, last].map((word, isEnd) => {
    if (word === undefined) return undefined;
    if (names.includes(word)) return word === "sun" && isEnd ? 7 : names.indexOf(word) + min;
    if (!/^\d+$/.test(word)) throw refuse(unsupported);
    if (Number(word) < min || Number(word) > max) throw refuse(`is outside ${allowed}`);
    return Number(word);
  });
  if (start > end) throw refuse(`runs backwards; write ${start}-${max},${min}-${end}`);
  if (step === undefined) return;
  if (first && !last) throw refuse(`has a step but no range; write ${first}-${max}/${step}`);
  const size = max - min + 1;
  if (Number(step) < 1 || Number(step) > size) throw refuse(`needs a step from 1 to ${size}`);
}
