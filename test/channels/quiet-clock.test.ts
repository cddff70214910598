import fc from "fast-check";
import { expect, test } from "vitest";
import { quietUntil } from "../../src/channels/quiet-hours.ts";
import { loadConfig } from "../../src/schema.ts";

const MINUTE = 60_000;
const DAY = 1440;
/** Both ways, by an hour, half an hour and two; at midnight; a whole day skipped; and no change. */
const CHANGES = [
  ["Europe/Berlin", "2031-03-30T01:00Z"],
  ["Europe/Berlin", "2031-10-26T01:00Z"],
  ["America/Havana", "2024-03-10T05:00Z"],
  ["America/Santiago", "2024-04-07T03:00Z"],
  ["Australia/Lord_Howe", "2024-04-06T15:00Z"],
  ["Australia/Lord_Howe", "2024-10-05T15:30Z"],
  ["Antarctica/Troll", "2024-10-27T01:00Z"],
  ["Pacific/Apia", "2011-12-30T10:00Z"],
  ["Asia/Kathmandu", "2031-01-01T00:00Z"],
];
const clock = (minutes) => new Date(minutes * MINUTE).toISOString().slice(11, 16);

/** For each minute from `first`, the latest time of day that a wall clock has shown. */
function watchClock(timeZone, first, count) {
  const format = new Intl.DateTimeFormat("sv-SE", { timeZone, dateStyle: "short", timeStyle: "short" });
  let latest = "";
  return Array.from({ length: count }, (_, minute) => {
    const shown = format.format(first + minute * MINUTE);
    if (shown > latest) latest = shown;
    return latest.slice(-5);
  });
}

test.each(CHANGES)("quiet hours in %s around %s end when a minute-by-minute watch says so", (zone, change) => {
  const first = Date.parse(change) - 2 * DAY * MINUTE;
  const shown = watchClock(zone, first, 7 * DAY);
  const [hours, minutes] = shown[2 * DAY].split(":").map(Number);
  const near = (middle) => fc.integer({ min: middle - 130, max: middle + 130 });
  const edge = fc.oneof(fc.nat(DAY - 1), near(DAY + hours * 60 + minutes)).map(clock);
  const moment = fc.oneof(fc.integer({ min: DAY, max: 3 * DAY }), near(2 * DAY));
  const property = fc.property(edge, edge, moment, fc.nat(MINUTE - 1), (start, end, minute, ms) => {
    fc.pre(start !== end);
    const isQuiet = (time) => (start < end ? time >= start && time < end : time >= start || time < end);
    let free = minute;
    while (isQuiet(shown[free])) free++;
    const expected = free === minute ? undefined : first + free * MINUTE;
    expect(quietUntil(`${start}-${end}`, zone, first + minute * MINUTE + ms)).toBe(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each([
  ["22:00-07:30", "2031-01-01T21:59:59.999Z", undefined],
  ["22:00-07:30", "2031-01-01T22:00Z", "2031-01-02T07:30Z"],
  ["22:00 – 7:30", "2031-01-02T07:29:59.999Z", "2031-01-02T07:30Z"],
  ["22:00-07:30", "2031-01-02T07:30Z", undefined],
  ["22:00-24:00", "2031-01-01T23:00Z", "2031-01-02T00:00Z"],
])("%s at %s holds until %s", (hours, time, end) => {
  expect(quietUntil(hours, "UTC", Date.parse(time))).toBe(end && Date.parse(end));
});

test.each([
  ["10pm-7am", "24-hour clock"],
  ["10-7", "24-hour clock"],
  ["22:00-07:30,12:00-13:00", "is no span of hours"],
  ["25:00-07:00", "its start is no time of day"],
  ["22:00-07:60", "its end is no time of day"],
  ["00:00-24:00", "starts and ends at the same time"],
])("%s is a mistake", (quietHours, cause) => {
  const config = JSON.stringify({ channels: [{ id: "own", type: "custom", quietHours }] });
  expect(() => loadConfig(config, {})).toThrow(new RegExp(`channels\\[0\\].quietHours: .*${cause}`));
});
