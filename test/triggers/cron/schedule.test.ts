import { CronExpressionParser } from "cron-parser";
import fc from "fast-check";
import { Temporal } from "temporal-polyfill";
import { describe, expect, test, vi } from "vitest";
import { inWords } from "../../../src/triggers/cron/describe.ts";
import { checkAt, checkSchedule, latestRun, nextRuns, parseTime, runsOf } from "../../../src/triggers/cron/schedule.ts";

const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];
const seeded = (numRuns) => ({ seed: 2031, numRuns });
const runs = (schedule, zone, from, count) =>
  nextRuns(schedule, zone, Date.parse(from), count).map((run) => new Date(run).toISOString().slice(0, 16));

function field(min, max) {
  const value = fc.integer({ min, max });
  const step = fc.integer({ min: 2, max: Math.ceil(max / 2) });
  const pair = fc.uniqueArray(value, { minLength: 2, maxLength: 2 }).map((ends) => ends.sort((a, b) => a - b));
  return fc.oneof(
    fc.constant("*"),
    value.map(String),
    pair.map((ends) => ends.join(",")),
    pair.map((ends) => ends.join("-")),
    step.map((by) => `*/${by}`),
    fc.tuple(pair, step).map(([ends, by]) => `${ends.join("-")}/${by}`),
  );
}

const joined = (...fields) => fc.tuple(...fields).map((parts) => parts.join(" "));
// Libraries disagree on `*/n` beside the other day field, which has its own test below.
const days = fc
  .tuple(field(1, 28), field(1, 12), field(0, 6))
  .filter(([day, , weekday]) => day === "*" || weekday === "*" || !`${day}${weekday}`.includes("*"))
  .map((parts) => parts.join(" "));
const fiveFields = joined(field(0, 59), field(0, 23), days);
const expression = fc.oneof(fiveFields, joined(field(0, 59), fiveFields));
const moment = fc.integer({ min: Date.UTC(2026, 0), max: Date.UTC(2036, 0) });

describe("against cron-parser", () => {
  test("random schedules agree in zones with no clock changes", () => {
    const zones = fc.constantFrom("UTC", "Asia/Shanghai", "Asia/Kathmandu", "Pacific/Honolulu", "Pacific/Kiritimati");
    const property = fc.property(expression, zones, moment, (schedule, tz, from) => {
      const theirs = CronExpressionParser.parse(schedule, { tz, currentDate: from }).take(4);
      expect(nextRuns(schedule, tz, from, 4)).toEqual(theirs.map((date) => date.getTime()));
    });
    fc.assert(property, seeded(300));
  });

  // cron-parser says which wall times match, Temporal what the clocks show, and the rules are applied minute by minute.
  test.each([
    ["America/New_York", "2031-03-09T07:00Z"],
    ["America/New_York", "2031-11-02T06:00Z"],
    ["Europe/Berlin", "2031-10-26T01:00Z"],
    ["Australia/Lord_Howe", "2030-04-06T15:00Z"],
    ["Australia/Lord_Howe", "2030-10-05T15:30Z"],
    ["America/Havana", "2024-03-10T05:00Z"],
    ["America/Santiago", "2024-04-07T03:00Z"],
    ["Antarctica/Troll", "2024-10-27T01:00Z"],
    ["Pacific/Apia", "2011-12-30T10:00Z"],
  ])("random schedules follow the rules as clocks change in %s at %s", (zone, change) => {
    const start = Date.parse(change) - 26 * HOUR;
    const clock = Array.from({ length: 52 * 60 }, (_, index) => {
      const time = start + index * MINUTE;
      const { offsetNanoseconds } = Temporal.Instant.fromEpochMilliseconds(time).toZonedDateTimeISO(zone);
      return { time, wall: time + offsetNanoseconds / 1e6 };
    });
    expect(clock.at(-1).wall - clock.at(-1).time).not.toBe(clock[0].wall - clock[0].time);

    const hour = fc.oneof(field(0, 23), fc.constantFrom("0", "1", "2", "1-3", "23"));
    const property = fc.property(field(0, 59), hour, fc.integer({ min: 0, max: 28 * 60 }), (minutes, hours, skip) => {
      const schedule = `${minutes} ${hours} * * *`;
      const { fields } = CronExpressionParser.parse(schedule);
      const matches = (wall) =>
        fields.minute.values.includes((wall % HOUR) / MINUTE) &&
        fields.hour.values.includes(Math.floor((wall % DAY) / HOUR));
      let reached = clock[0].wall;
      const fires = ({ wall }) => {
        if (hours.startsWith("*")) return matches(wall);
        let matched = false;
        for (; reached < wall; reached += MINUTE) matched ||= matches(reached + MINUTE);
        return matched;
      };
      const all = clock.filter(fires).map(({ time }) => time);
      const next = runsOf({ schedule, timezone: zone });
      for (const from of [clock[skip].time, Date.parse(change) - 1000, Date.parse(change) + 10 * MINUTE]) {
        const expected = all.filter((time) => time > from).slice(0, 4);
        expect(expected.map((_, index) => next(expected[index - 1] ?? from))).toEqual(expected);
      }
    });
    fc.assert(property, seeded(40));
  });
});

test.each(["UTC", "America/Los_Angeles", "Australia/Lord_Howe"])("clock changes, on a host in %s", (host) => {
  vi.stubEnv("TZ", host);
  const zone = "America/New_York";
  expect(runs("0,30 2 * * *", zone, "2031-03-09T00:00Z", 2)).toEqual(["2031-03-09T07:00", "2031-03-10T06:00"]);
  expect(runs("30 1 * * *", zone, "2031-11-02T00:00Z", 2)).toEqual(["2031-11-02T05:30", "2031-11-03T06:30"]);
  expect(runs("30 * * * *", zone, "2031-11-02T05:00Z", 2)).toEqual(["2031-11-02T05:30", "2031-11-02T06:30"]);
  expect(runs("0 */2 * * *", zone, "2031-03-09T05:00Z", 1)).toEqual(["2031-03-09T08:00"]);
  expect(runs("0 */12 1 7 *", zone, "2031-01-01T00:00Z", 1)).toEqual(["2031-07-01T04:00"]);
  vi.unstubAllEnvs();
});

test.each([
  ["0 0 13 * FRI", ["2031-01-03T00:00", "2031-01-10T00:00", "2031-01-13T00:00"]],
  ["0 0 */2 * FRI", ["2031-01-03T00:00", "2031-01-17T00:00", "2031-01-31T00:00"]],
  ["0 0 1-31 * FRI", ["2031-01-02T00:00", "2031-01-03T00:00"]],
  ["0 0 * * 7", ["2031-01-05T00:00"]],
  ["0 0 * * sat-sun", ["2031-01-04T00:00", "2031-01-05T00:00", "2031-01-11T00:00"]],
  ["0 0 29 2 *", ["2032-02-29T00:00", "2036-02-29T00:00"]],
  ["0 0 31 2 MON", ["2031-02-03T00:00"]],
  [" 0\t8\u00a0 * Mar *\r\n", ["2031-03-01T08:00"]],
  ["@Weekly", ["2031-01-05T00:00"]],
])("%j means what it does in crontab", (schedule, expected) => {
  expect(runs(schedule, "UTC", "2031-01-01T00:00Z", expected.length)).toEqual(expected);
});

test("a schedule that only matches in a skipped hour has no runs", () => {
  expect(runs("0 */24 8-14 3 */7", "America/Havana", "2031-01-01T00:00Z", 1)).toEqual([]);
});

test.each([
  ["0 8 * *", "found 4"],
  ["", "found 0"],
  ["0 0 * * 1#2", 'day of week "1#2" is not supported'],
  ["0 0 L * *", "day of month"],
  ["0 0 ? * MON", "not supported"],
  ["5/15 * * * *", "write 5-59/15"],
  ["0 8x * * *", 'hour "8x"'],
  ["0 8.5 * * *", 'hour "8.5"'],
  ["*/90 * * * *", "step from 1 to 60"],
  ["*/0 * * * *", "step from 1 to 60"],
  ["0 24 * * *", "outside 0-23"],
  ["0 22-2 * * *", "write 22-23,0-2"],
  ["1,,2 * * * *", "not supported"],
  ["0 0 31 2 *", "never run"],
  ["@reboot", "@daily"],
  ["1,".repeat(100_000), "at most 1000"],
])("refusal %#: %j", (schedule, cause) => expect(checkSchedule(schedule)).toContain(cause));

test("any text is refused in our own words, or has runs in order and a description", async () => {
  const piece = fc.constantFrom(..."* * * , - / 0 1 2 7 12 31 59 60 sun mon feb L # ? x __proto__".split(" "));
  const item = fc.array(piece, { minLength: 1, maxLength: 5 }).map((pieces) => pieces.join(""));
  const mutated = fc.tuple(fiveFields, fc.nat(4), item).map(([base, at, by]) => base.split(" ").with(at, by).join(" "));
  const property = fc.asyncProperty(fc.oneof(mutated, fc.string({ unit: "binary" })), moment, async (text, from) => {
    const mistake = checkSchedule(text);
    if (mistake) return void expect(mistake).toMatch(/^(expected 5|it would never|"@|[a-z ]+ ")/);
    const [first, second] = nextRuns(text, "Europe/Berlin", from, 2);
    expect(from < first && first < second).toBe(true);
    expect(await inWords({ schedule: text, timezone: "UTC" })).not.toMatch(/error|undefined|NaN/);
  });
  await fc.assert(property, seeded(3000));
});

test("the latest missed run is the one that stepping through them all finds", () => {
  const property = fc.property(expression, moment, fc.nat(20), fc.nat(999), (schedule, from, missed, late) => {
    const all = nextRuns(schedule, "UTC", from, missed + 1);
    expect(latestRun(runsOf({ schedule, timezone: "UTC" }), all[0], all.at(-1) + late)).toBe(all.at(-1));
  });
  fc.assert(property, seeded(200));
});

test.each([
  ["2031-07-01", "2031-06-30T22:00Z"],
  ["2031-07-01T09:00", "2031-07-01T07:00Z"],
  ["2031-07-01 9:00:30", "2031-07-01T07:00:30Z"],
  ["2031-07-01T09:00:00.000Z", "2031-07-01T09:00Z"],
  ["2031-07-01T09:00-0330", "2031-07-01T12:30Z"],
  ["2031-03-30T02:30", "2031-03-30T01:00Z"],
  ["2031-10-26T02:30", "2031-10-26T00:30Z"],
])("%s in Berlin is %s", (at, time) => expect(parseTime(at, "Europe/Berlin")).toBe(Date.parse(time)));

test.each(["tomorrow", "2031-02-30", "2031-07-01T25:00", "01/07/2031", "2031-07-01T09:00+99:00", ""])(
  "%j is no time",
  (at) => expect(checkAt(at, "UTC")).toContain("is not a valid time"),
);
