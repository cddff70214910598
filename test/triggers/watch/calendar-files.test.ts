import { expect, test } from "vitest";
import { localTime } from "../../../src/lib/zone.ts";
import { splitCalendar } from "../../../src/triggers/watch/calendar/file.ts";
import { readCalendar } from "../../../src/triggers/watch/calendar/read.ts";
import { unfold } from "../../../src/triggers/watch/calendar/unfold.ts";
import { ics, outlookZone, vevent } from "../../stand-ins/calendar.ts";

// The owner is in Berlin, where the clocks go forward on 31 March 2030.
const ZONE = "Europe/Berlin";
const BERLIN = ";TZID=Europe/Berlin:";
const split = (bytes) => splitCalendar(new TextDecoder().decode(unfold(bytes)));
const read = (lines, from = "2030-03-25", to = "2030-04-08") =>
  readCalendar(split(ics(lines)), { from: Date.parse(from), to: Date.parse(to) }, ZONE);
const shown = ({ events }) => events.map(({ title, start }) => `${localTime(start, ZONE).slice(5)} ${title}`);

test("Google's series keeps its hour, without its removed, moved and cancelled occurrences", () => {
  const agenda = read([
    vevent("Moved", `${BERLIN}20300403T140000`, "UID:Standup", `RECURRENCE-ID${BERLIN}20300402T090000`),
    vevent(
      "Standup",
      `${BERLIN}20190101T090000`,
      `DTEND${BERLIN}20190101T091500`,
      "RRULE:FREQ=WEEKLY;WKST=MO;UNTIL=20300405T070000Z;BYDAY=TU,TH,FR",
      `EXDATE${BERLIN}20300328T090000`,
      ...["BEGIN:VALARM", "DESCRIPTION:This is an event reminder", "END:VALARM"],
      String.raw`DESCRIPTION:One\, two\n${"ü".repeat(80)}`,
    ),
    vevent("Off", `${BERLIN}20300404T090000`, "UID:Standup", "RECURRENCE-ID:20300404T070000Z", "STATUS:CANCELLED"),
    vevent("Other", `${BERLIN}20300326T090000`, "RRULE:FREQ=WEEKLY;COUNT=2"),
    vevent("Only invited to one", ":20300327T100000Z", "RECURRENCE-ID:20300327T100000Z"),
  ]);
  expect(shown(agenda)).toEqual([
    "03-26 09:00 Other",
    "03-26 09:00 Standup",
    "03-27 11:00 Only invited to one",
    "03-29 09:00 Standup",
    "04-02 09:00 Other",
    "04-03 14:00 Moved",
    "04-05 09:00 Standup",
  ]);
  expect(agenda.events[1].description).toBe(`One, two\n${"ü".repeat(80)}`);
});

test("Outlook's zones are read from the file, or else by their Windows names", () => {
  const city = "(UTC+01:00) Amsterdam, Berlin";
  const agenda = read([
    outlookZone("Customized Time Zone"),
    outlookZone(city.replace(",", "\\,")),
    vevent("Weekly", ";TZID=Customized Time Zone:20250107T100000", "RRULE:FREQ=WEEKLY;INTERVAL=1;BYDAY=TU;WKST=SU"),
    vevent("Quoted", `;TZID="${city}":20300403T100000`),
    vevent("Seattle", ";TZID=Pacific Standard Time:20300327T090000"),
    vevent("Canceled: Review", ":20300327T090000Z", "STATUS:CONFIRMED", "X-MICROSOFT-CDO-BUSYSTATUS:FREE"),
    vevent("Bins", ";VALUE=DATE:20300328", "RRULE:FREQ=WEEKLY", "EXDATE;TZID=Customized Time Zone:20300404T000000"),
  ]);
  expect(shown(agenda)).toEqual([
    "03-26 10:00 Weekly",
    "03-27 17:00 Seattle",
    "03-28 00:00 Bins",
    "04-02 10:00 Weekly",
    "04-03 10:00 Quoted",
  ]);
});

test("Apple's birthdays, floating times and raw lines in a location are read", () => {
  const agenda = read([
    vevent("Birthday", ";VALUE=DATE:16040331", "RRULE:FREQ=YEARLY"),
    vevent("Floating", ":20300401T080000", 'X-APPLE-STRUCTURED-LOCATION;X-TITLE="Main St', "Berlin", "DURATION:PT1H"),
    vevent("Trip", ";VALUE=DATE:20300301", "DTEND;VALUE=DATE:20300327"),
    vevent("Bare date", ":20300402"),
    vevent("Path", ";TZID=/mozilla.org/20050126_1/America/New_York:20300403T090000"),
    vevent("Skipped hour", `${BERLIN}20300331T023000`),
  ]);
  expect(shown(agenda)).toEqual([
    "03-01 00:00 Trip",
    "03-31 00:00 Birthday",
    "03-31 03:30 Skipped hour",
    "04-01 08:00 Floating",
    "04-02 00:00 Bare date",
    "04-03 15:00 Path",
  ]);
  expect(agenda.events.slice(1, 4).map(({ start, end }) => (end - start) / 3_600_000)).toEqual([23, 0, 1]);
});

test("an override for this and later occurrences moves them all, and the latest version of an event wins", () => {
  const onward = `RECURRENCE-ID;RANGE=THISANDFUTURE${BERLIN}20300327T090000`;
  const agenda = read([
    vevent("Early", `${BERLIN}20300326T090000`, "RRULE:FREQ=DAILY;COUNT=3"),
    vevent("Late", `${BERLIN}20300327T110000`, "UID:Early", onward),
    vevent("Old", ":20300401T090000Z", "UID:a", "SEQUENCE:1"),
    vevent("New", ":20300402T090000Z", "UID:a", "SEQUENCE:2", "RDATE;VALUE=PERIOD:20300404T090000Z/PT1H"),
  ]);
  expect(shown(agenda)).toEqual([
    "03-26 09:00 Early",
    "03-27 11:00 Late",
    "03-28 11:00 Late",
    "04-02 11:00 New",
    "04-04 11:00 New",
  ]);
});

test.each([
  ["20200131", "FREQ=MONTHLY", "01-31 03-31"],
  ["20200131", "FREQ=MONTHLY;INTERVAL=2;BYMONTHDAY=-1", "01-31 03-31"],
  ["20200131", "FREQ=MONTHLY;BYMONTHDAY=28,29,30,31;BYSETPOS=-1", "01-31 02-28 03-31 04-30"],
  ["20200131", "FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1", "01-31 02-28 03-29 04-30"],
  ["20200114", "FREQ=MONTHLY;INTERVAL=3;BYDAY=2TU", "01-08 04-09"],
  ["20200229", "FREQ=YEARLY", ""],
  ["20200131", "FREQ=YEARLY;BYMONTH=1,2,3", "01-31 03-31"],
  ["20291231", "freq=weekly;interval=2;count=4;byday=mo,fr;", "01-04 01-14 01-18"],
  ["20291230", "FREQ=DAILY;UNTIL=20300102", "01-01 01-02"],
  ["20200101", "FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30", ""],
  ["20200101", "FREQ=DAILY;INTERVAL=7;BYDAY=MO", ""],
  ["20200101", "FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30", ""],
  ["20200101", "FREQ=MONTHLY;BYMONTH=2;BYMONTHDAY=30", ""],
])("from %s, %s falls on [%s]", (start, rule, days) => {
  const agenda = read([vevent("x", `:${start}T090000Z`, `RRULE:${rule}`)], "2030-01-01", "2030-05-01");
  expect([
    shown(agenda)
      .map((line) => line.slice(0, 5))
      .join(" "),
    agenda.unreadable,
  ]).toEqual([days, []]);
});

test.each([
  [":20300326T090000Z", "RRULE:FREQ=SECONDLY", "repeats too often"],
  [":20300326T090000Z", "RRULE:FREQ=MINUTELY;INTERVAL=10", "repeats too often"],
  [":19700101T090000Z", "RRULE:FREQ=SECONDLY;COUNT=9999999999;BYMONTHDAY=31;BYHOUR=3", "repeats too often"],
  [":20300326T090000Z", "RRULE:FREQ=DAILY;INTERVAL=99999999999", "cannot follow"],
  [":20300326T090000Z", "RRULE:FREQ=SOMETIMES", "invalid RRULE"],
  [";TZID=Mars/Olympus:20300326T090000", "X:y", "unknown time zone"],
  [";TZID=IST:20300326T090000", "X:y", "unknown time zone"],
  [";TZID=Endless:20300326T090000", "X:y", "unknown time zone"],
  [":20300431T090000Z", "X:y", "invalid time"],
  [":soon", "X:y", "invalid time"],
])("DTSTART%s with %s is left out alone: %s", (start, line, cause) => {
  const endless = outlookZone("Endless").map((each) => each.replace(/^RRULE.*/, "RRULE:FREQ=SECONDLY"));
  const agenda = read([endless, vevent("Bad", start, line), vevent("Good", ":20200101T090000Z", "RRULE:FREQ=MONTHLY")]);
  expect(shown(agenda)).toEqual(["04-01 11:00 Good"]);
  expect(agenda.unreadable).toMatchObject([{ title: "Bad", cause: expect.stringContaining(cause) }]);
});

test("what the owner declined is left out, and what a guest declined is not", () => {
  const answer = (who, state) => `ATTENDEE;CUTYPE=INDIVIDUAL;PARTSTAT=${state};CN=${who};X-NUM-GUESTS=0:mailto:${who}`;
  const [no, yes] = ["DECLINED", "ACCEPTED"].map((state) => answer("Me@example.com", state));
  const agenda = read([
    "X-WR-CALNAME:me@example.com",
    vevent("Declined", ":20300326T090000Z", no),
    vevent("Guest declined", ":20300326T100000Z", yes, answer("not-me@example.com", "DECLINED")),
    vevent("Series", ":20300327T090000Z", "RRULE:FREQ=DAILY;COUNT=2", yes),
    vevent("Series", ":20300328T090000Z", "RECURRENCE-ID:20300328T090000Z", no),
    vevent("Only once", ":20300401T090000Z", "RRULE:FREQ=DAILY;COUNT=3", no),
    vevent("Only once", ":20300402T090000Z", "RECURRENCE-ID:20300402T090000Z", yes),
    vevent("Declined: Review", ":20300327T090000Z", "X-MICROSOFT-CDO-BUSYSTATUS:FREE"),
  ]);
  expect(shown(agenda)).toEqual(["03-26 11:00 Guest declined", "03-27 10:00 Series", "04-02 11:00 Only once"]);
});

test("a fault in a past event is not reported", () => {
  expect(read([vevent("Old", ";TZID=Mars/Olympus:20200101T090000")]).unreadable).toEqual([]);
});

test("new stamps, another order and other line ends make the same file", () => {
  const [a, b] = [vevent("A".repeat(80), ":20300326T090000Z"), vevent("B", ":20300327T090000Z")];
  const again = ics(b, a).toString().replaceAll("DTSTAMP:2029", "DTSTAMP:2030");
  for (const end of ["\r\n", "\n", "\r"])
    expect(split(Buffer.from(again.replaceAll("\r\n", end)))).toEqual(split(ics(a, b)));
});
