// Asks the calendar watches for their events, and writes those out for a model.

import { entriesOf } from "../config/file.ts";
import { RouseError } from "../lib/errors.ts";
import { clip, concat, cut, foreign, type MarkedText, own, shareOf } from "../lib/text.ts";
import { DAY, dayIn } from "../lib/time.ts";
import { localTime, nextMidnight, whenClocksReach } from "../lib/zone.ts";
import type { App } from "../types/app.ts";
import { type CalendarEvent, overlaps, type TimeRange, type UnreadableEvent } from "../types/calendar.ts";
import type { TriggerEntry } from "../types/trigger.ts";
import { matchesPattern } from "./names.ts";

const keyOf = ({ id }: TriggerEntry): string => `watch:${id}`;

async function watchesOf(app: App): Promise<TriggerEntry[]> {
  const inFile = app.triggerKinds.flatMap(({ name, list }) => (name === "watch" ? entriesOf(app.config, list) : []));
  return [...inFile, ...(await app.object("arrivals").storedWatches())];
}

const isCalendar = (watch: TriggerEntry): boolean => watch.enabled && "type" in watch && watch.type === "calendar";

export const calendarsOf = async (app: App): Promise<TriggerEntry[]> => (await watchesOf(app)).filter(isCalendar);

export const dayAround = (zone: string, time: number): TimeRange => ({
  from: whenClocksReach(zone, Date.parse(dayIn(zone, time))),
  to: nextMidnight(zone, time),
});

/**
 * Today's agenda of the calendars that a job includes, to follow the rest of its briefing. It names an included watch
 * that is misspelt or was removed, since silence would mean a free day or no news.
 */
export async function agendaFor(
  app: App,
  include: string[],
  room: number,
  zone = app.config.timezone,
): Promise<MarkedText> {
  if (!include.some((pattern) => matchesPattern(pattern.split(":")[0] ?? "", "watch"))) return own("");
  const watches = (await watchesOf(app)).filter((watch) => include.some((each) => matchesPattern(each, keyOf(watch))));
  const notes = include
    .filter((pattern) => /^watch:[^*]*$/.test(pattern) && !watches.map(keyOf).includes(pattern))
    .map((key) => own(`\n\nThis job includes ${key}, but there is no such watch. Say so in your answer.`));
  const calendars = watches.filter(isCalendar);
  if (calendars.length === 0) return concat(notes);
  const agenda = await listEvents(app, calendars, dayAround(zone, Date.now()), room, zone);
  return concat([...notes, own("\n\nToday's agenda. "), agenda]);
}

/** A calendar that cannot be read says so, since an empty list would mean a free day. */
export async function listEvents(
  app: App,
  calendars: TriggerEntry[],
  range: TimeRange,
  room: number,
  zone = app.config.timezone,
): Promise<MarkedText> {
  const sections = calendars.map(async (calendar) => {
    const section = await sectionOf(app, calendar, range, room / calendars.length, zone).catch((error: unknown) =>
      concat([own("It cannot be read now: "), foreign(app.config.redact(RouseError.from(error).message))]),
    );
    return concat([own(`\n\nCalendar "${calendar.id}":\n`), section]);
  });
  return cut(concat([own(`Times are in ${zone}.`), ...(await Promise.all(sections))]), room);
}

async function sectionOf(
  app: App,
  calendar: TriggerEntry,
  range: TimeRange,
  room: number,
  zone: string,
): Promise<MarkedText> {
  if (calendar.off) throw new RouseError("calendar_off", calendar.off.cause);
  const { events: found, unreadable, cutAt, error } = await app.object("poller", keyOf(calendar)).agenda(range);
  // An all-day event keeps its dates in a job's own zone.
  const midnight = (time: number): number => whenClocksReach(zone, Date.parse(dayIn(app.config.timezone, time)));
  const events = found
    .map((event) => (event.allDay ? { ...event, start: midnight(event.start), end: midnight(event.end) } : event))
    .filter((event) => overlaps(event, range))
    .sort((a, b) => a.start - b.start);
  const notes = [
    error && concat([own("It cannot be read now, so this may be out of date: "), foreign(error)]),
    unreadable.length > 0 && concat([own("Left out:\n"), foreign(unreadable.map(describeUnreadable).join("\n"))]),
  ].flatMap((note) => (note ? [note, own("\n")] : []));
  const { text, count } = linesOf(events, zone, room - concat(notes).text.length - 300);
  const missingFrom = events[count]?.start ?? cutAt;
  const rest = missingFrom ? `\nEvents from ${localTime(missingFrom, zone)} on did not fit.` : "";
  return concat([...notes, events.length > 0 ? foreign(text) : own("No events."), own(rest)]);
}

/** Descriptions get the room that the times and titles leave. */
function linesOf(events: CalendarEvent[], zone: string, room: number): { text: string; count: number } {
  let left = room;
  const kept: { headline: string; description: string }[] = [];
  for (const event of events) {
    const headline = headlineOf(event, zone);
    if (headline.length + 4 > left) break;
    left -= headline.length + 4;
    kept.push({ headline, description: event.description.replace(/\s+/g, " ") });
  }
  const share = shareOf(
    kept.map(({ description }) => description.length),
    left,
  );
  const lines = kept.map(({ headline, description }) =>
    description && share > 20 ? `${headline}\n  ${clip(description, share)}` : headline,
  );
  return { text: lines.join("\n"), count: kept.length };
}

/** Such as "Tue 2030-01-01 09:00 to 09:30: Standup (Room 1)". */
export function headlineOf({ start, end, allDay, title, location }: CalendarEvent, zone: string): string {
  const [day, lastDay] = [dayIn(zone, start), dayIn(zone, allDay ? end - DAY / 2 : end)];
  const weekday = new Date(day).toUTCString().slice(0, 3);
  const until = localTime(end, zone).replace(`${day} `, "");
  const time = allDay
    ? `${day}${lastDay > day ? ` to ${lastDay}` : ""}, all day`
    : `${localTime(start, zone)}${end > start ? ` to ${until}` : ""}`;
  return `${weekday} ${time}: ${title || "(no title)"}${location && ` (${location})`}`;
}

export const describeUnreadable = ({ title, cause, detail }: UnreadableEvent): string =>
  `"${title}" ${cause}${detail ? `: ${detail}` : ""}`;
