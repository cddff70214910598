import { groupBy } from "../../../lib/groups.ts";
import { checksum, clip } from "../../../lib/text.ts";
import { DAY, iso } from "../../../lib/time.ts";
import { type Agenda, type CalendarEvent, overlaps, type TimeRange } from "../../../types/calendar.ts";
import { type CalendarFile, Component, Unreadable } from "./file.ts";
import { newReserve, type Reserve } from "./recurrence.ts";
import { lengthOf, startOf, startsOf, timesIn } from "./series.ts";
import type { WrittenTime } from "./times.ts";
import { type Clock, clockOf } from "./zones.ts";

const MAX_LINE = 300;
const MAX_DESCRIPTION = 4000;
const MAX_UNREADABLE = 10;

interface Reading {
  range: TimeRange;
  clock: Clock;
  reserve: Reserve;
  isOff(event: Component): boolean;
}

/** The events in a range. `zone` and the mail `addresses` are the owner's. */
export function readCalendar(file: CalendarFile, range: TimeRange, zone: string, addresses: string[] = []): Agenda {
  const owners = [file.name, ...addresses].map((address) => `:mailto:${address.toLowerCase()}`);
  const isOff = (event: Component): boolean => isCancelled(event) || isDeclined(event, owners);
  const reading = { range, clock: clockOf(file.zones, zone, range.to + 400 * DAY), reserve: newReserve(), isOff };
  const { events, unreadable }: Agenda = { events: [], unreadable: [] };
  const firstDay = iso(range.from - 2 * DAY).replace(/-|T.*/g, "");
  const components = file.events.filter((text) => !isOver(text, firstDay)).map((text) => new Component(text));
  for (const [uid, versions] of groupBy(components, (event) => event.text("UID") || event.text("SUMMARY"))) {
    const current = latestOf(versions);
    const overrides = current.filter((event) => event.text("RECURRENCE-ID"));
    for (const event of current.filter((each) => !isOff(each))) {
      try {
        for (const occurrence of occurrencesOf(uid, event, overrides, reading)) events.push(occurrence);
      } catch (error) {
        const { message, detail } = error instanceof Unreadable ? error : new Unreadable("is not valid iCalendar");
        unreadable.push({ title: lineOf(event, "SUMMARY"), cause: message, detail: detail && clip(detail, 100) });
      }
    }
  }
  const distinct = [...new Map(events.map((event) => [event.id, event])).values()];
  distinct.sort((a, b) => a.start - b.start || a.end - b.end);
  return { events: distinct, unreadable: unreadable.slice(0, MAX_UNREADABLE) };
}

/** Most of a calendar is in the past. That part is not parsed, and its faults are not reported. */
function isOver(text: string, firstDay: string): boolean {
  if (/\nRRULE(?!.*UNTIL=)|\nDURATION:.*[1-9]\d*[DW]|\nDURATION:.*\d\dH|THISANDFUTURE/i.test(text)) return false;
  const days = text
    .match(/\n(DTSTART|DTEND|RRULE|RDATE|RECURRENCE-ID).*/gi)
    ?.join()
    .match(/\d{8}/g);
  return days?.every((day) => day < firstDay) ?? false;
}

/** A file can hold several versions of one event. */
function latestOf(versions: Component[]): Component[] {
  const sequenceOf = (event: Component): number => Number(event.text("SEQUENCE")) || 0;
  return [...groupBy(versions, (event) => event.text("RECURRENCE-ID")).values()].flatMap((same) => {
    const latest = same.reduce((most, event) => Math.max(most, sequenceOf(event)), -Infinity);
    return same.filter((event) => sequenceOf(event) === latest);
  });
}

/** Outlook keeps a cancelled or declined meeting as free time under a changed title, until the owner removes it. */
const isCancelled = (event: Component): boolean =>
  /^CANCELL?ED$/i.test(event.text("STATUS")) ||
  (/^(Cancell?ed|Declined): /.test(event.text("SUMMARY")) && event.text("X-MICROSOFT-CDO-BUSYSTATUS") === "FREE");

/** `owners` are the possible endings of the owner's line. */
const isDeclined = (event: Component, owners: string[]): boolean =>
  event
    .lines("ATTENDEE")
    .map((line) => line.trimEnd().toLowerCase())
    .some((line) => /;partstat="?declined/.test(line) && owners.some((ending) => line.endsWith(ending)));

const lineOf = (event: Component, name: string): string => clip(event.text(name).replace(/\s+/g, " "), MAX_LINE);

const isOnward = (override: Component): boolean =>
  override.all("RECURRENCE-ID")[0]?.[1].range?.toUpperCase() === "THISANDFUTURE";

/** An override stands for one occurrence of its series, or with THISANDFUTURE for those up to the next such override. */
function occurrencesOf(uid: string, event: Component, overrides: Component[], reading: Reading): CalendarEvent[] {
  const { range, clock } = reading;
  const [original] = timesIn(event, "RECURRENCE-ID");
  if (original) return eventsAt(uid, event, [startOf(event)], reading, original);

  const originalOf = (override: Component): WrittenTime => timesIn(override, "RECURRENCE-ID")[0] as WrittenTime;
  const onward = overrides.filter(isOnward).sort((a, b) => clock(originalOf(a)) - clock(originalOf(b)));
  const replaced = overrides.map(originalOf);
  return [event, ...onward].flatMap((part, at) => {
    if (reading.isOff(part)) return [];
    const next = onward[at];
    const [since, until] = [at ? clock(originalOf(part)) : -Infinity, next ? clock(originalOf(next)) : Infinity];
    const shift = at ? clock(startOf(part)) - since : 0;
    const { days, ms } = lengthOf(part, clock);
    const sought = { from: range.from - shift - days * DAY - ms, to: range.to - shift };
    const starts = startsOf(event, replaced, sought, reading)
      .filter((start) => clock(start) >= since && clock(start) < until)
      .map((start) => ({ ...start, wall: start.wall + shift }));
    return eventsAt(uid, part, starts, reading);
  });
}

function eventsAt(
  uid: string,
  event: Component,
  starts: WrittenTime[],
  { range, clock }: Reading,
  original?: WrittenTime,
): CalendarEvent[] {
  if (starts.length === 0) return [];
  const { days, ms } = lengthOf(event, clock);
  const [title, location] = [lineOf(event, "SUMMARY"), lineOf(event, "LOCATION")];
  const description = clip(event.text("DESCRIPTION"), MAX_DESCRIPTION);
  return starts
    .map((time) => {
      const [start, end] = [clock(time), clock({ ...time, wall: time.wall + days * DAY }) + ms];
      const was = original ? clock({ ...original, zone: original.zone ?? time.zone }) : start;
      const id = [checksum(uid), ...new Set([was, start])].join("-");
      return { id, title, start, end, location, description, allDay: time.isDate };
    })
    .filter((occurrence) => overlaps(occurrence, range));
}
