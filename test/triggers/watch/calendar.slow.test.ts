import { expect, test } from "vitest";
import { refresh } from "../../../src/triggers/watch/calendar/snapshot.ts";
import { calendarPage, vevent } from "../../stand-ins/calendar.ts";
import { at, withCalendar } from "./calendar-support.ts";

test("a calendar of 5,000 coming events fits, and is not parsed again when only its stamps change", async () => {
  const notes = `DESCRIPTION:${"words ".repeat(150)}`;
  const events = Array.from({ length: 5000 }, (_, n) => vevent(`E${n}`, at("09:00", String(10 + (n % 10))), notes));
  const lines = [vevent("First", at("08:10")), ...events].flat();
  const { site, titles } = await withCalendar(lines, { before: "15m" });
  expect(await titles()).toEqual(["First"]);

  const entry = { type: "calendar", url: `${site.url}/cal`, every: "5m" };
  const range = { from: Date.parse("2030-01-01"), to: Date.parse("2030-01-22") };
  const { snapshot } = await refresh(entry, "UTC", range);
  expect(snapshot.events).toHaveLength(5001);
  site.pages.cal = calendarPage(lines.map((line) => line.replace("DTSTAMP:2029", "DTSTAMP:2030")));
  expect((await refresh(entry, "UTC", range, snapshot)).snapshot.events === snapshot.events).toBe(true);
});
