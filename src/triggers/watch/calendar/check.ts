import { describeUnreadable, headlineOf } from "../../../events/agenda.ts";
import { RouseError } from "../../../lib/errors.ts";
import { checksum } from "../../../lib/text.ts";
import { DAY, dayIn, HOUR, iso, MINUTE, parseDuration } from "../../../lib/time.ts";
import { offsetAt } from "../../../lib/zone.ts";
import type { App } from "../../../types/app.ts";
import type { Agenda, CalendarEvent, TimeRange } from "../../../types/calendar.ts";
import type { Found, PollContext } from "../../poll/types.ts";
import { arrivalOf, type WatchArrival } from "../admission.ts";
import type { CalendarWatch } from "../schema.ts";
import { covers, partOf, refresh, type Snapshot, snapshotFor } from "./snapshot.ts";

export interface CalendarCursor {
  snapshot?: Snapshot;
  /** The occurrences that have woken the agent, until they are past. */
  woken: { id: string; start: number; likeness: string }[];
}

const KEPT_AHEAD = 21 * DAY;
/** An unchanged calendar is parsed again when less than this is left. It is longer than the longest `before`. */
const LEAST_AHEAD = 14 * DAY;
/** A meeting that was added just before its start is first seen after it. */
const MAX_LATE = 15 * MINUTE;
const PREVIEWED = 20;

/** A job can have a zone of its own, so this reaches back to where today began in any. */
const weeksFromToday = (): TimeRange => ({ from: Date.now() - DAY - HOUR, to: Date.now() + KEPT_AHEAD });

export async function checkCalendar(
  entry: CalendarWatch,
  cursor: CalendarCursor | undefined,
  { app, keep }: PollContext<WatchArrival>,
): Promise<Found<WatchArrival>> {
  const zone = app.config.timezone;
  const known = snapshotFor(entry, zone, cursor?.snapshot);
  const isLasting = known && known.cutAt === undefined && known.range.to > Date.now() + LEAST_AHEAD;
  const isRecent = known && known.range.to > Date.now() + KEPT_AHEAD - DAY / 4;
  try {
    const reusable = isLasting || isRecent ? known : undefined;
    const { snapshot, waitMs } = await refresh(entry, zone, weeksFromToday(), reusable);
    return { ...wake(entry, snapshot, cursor, zone), waitMs, problem: problemIn(entry, snapshot) };
  } catch (error) {
    if (known) keep(wake(entry, known, cursor, zone));
    throw error;
  }
}

/** The meetings that are due, and when the next one is. */
function wake(
  entry: CalendarWatch,
  snapshot: Snapshot,
  cursor: CalendarCursor | undefined,
  zone: string,
): Found<WatchArrival> {
  const now = Date.now();
  const earlier = (cursor?.woken ?? []).filter(({ start }) => start >= now - MAX_LATE);
  if (!entry.before) return { arrivals: [], cursor: { snapshot, woken: earlier } };
  const before = parseDuration(entry.before);
  const coming = snapshot.events.filter(
    ({ start, end, allDay }) => !allDay && start >= now - MAX_LATE && (end > now || end === start),
  );
  const ids = new Set(snapshot.events.map(({ id }) => id));
  const wokenIds = new Set(earlier.map(({ id }) => id));
  // Editing "this and following events" gives the same meeting a new UID.
  const renamed = new Set(earlier.filter(({ id }) => !ids.has(id)).map(({ likeness }) => likeness));
  const due = coming.filter(({ id, start }) => start - before <= now && !wokenIds.has(id));
  const news = due.filter((event) => !renamed.has(likenessOf(event)) && (cursor || event.start >= now));
  const woken = [
    ...earlier,
    ...due.map((event) => ({ id: event.id, start: event.start, likeness: likenessOf(event) })),
  ];
  const next = coming.find(({ start }) => start - before > now);
  return {
    arrivals: news.map((event) => arrivalOf(entry, event.id, { item: itemOf(event, zone) })),
    cursor: { snapshot, woken } satisfies CalendarCursor,
    // `every` can be longer than the stored weeks.
    wakeAt: Math.min(next ? next.start - before : Infinity, Math.max(snapshot.range.to - LEAST_AHEAD, now + DAY)),
  };
}

const likenessOf = ({ title, start }: CalendarEvent): string => checksum(`${start} ${title}`);

/** Times have the owner's offset, so that a template shows the hour that the owner expects. */
function itemOf(event: CalendarEvent, zone: string): object {
  const written = (time: number): string => {
    if (event.allDay) return dayIn(zone, time);
    const offset = offsetAt(zone, time);
    const suffix = offset === 0 ? "Z" : (offset < 0 ? "-" : "+") + iso(Math.abs(offset)).slice(11, 16);
    return iso(time + offset).slice(0, 19) + suffix;
  };
  return { ...event, start: written(event.start), end: written(event.end) };
}

/** An alert is Rouse's own text, so it does not quote the event. */
function problemIn({ id }: CalendarWatch, { unreadable: [first], isGarbled }: Snapshot): RouseError | undefined {
  if (first) {
    return new RouseError("unreadable_event", `an event ${first.cause}; the other events are not affected`, {
      fix: `see which with \`rouse watch check ${id} --dry-run\`, and correct or delete it in the calendar`,
    });
  }
  if (!isGarbled) return undefined;
  return new RouseError("unreadable_event", "a title has characters that are invalid in the calendar's encoding", {
    fix: 'set `encoding` to the one that it has, such as "windows-1252"',
  });
}

/** The events in a range as they are now, or as the last check saw them if the calendar is down. */
export async function agendaOf(
  entry: CalendarWatch,
  cursor: CalendarCursor | undefined,
  range: TimeRange,
  { config }: App,
): Promise<Agenda> {
  const stored = snapshotFor(entry, config.timezone, cursor?.snapshot);
  const known = stored && covers(stored, range) ? stored : undefined;
  try {
    return partOf((await refresh(entry, config.timezone, range, known)).snapshot, range);
  } catch (error) {
    if (!known) throw error;
    return { ...partOf(known, range), error: RouseError.from(error).message };
  }
}

export async function previewCalendar(entry: CalendarWatch, { config: { timezone } }: App): Promise<object> {
  const range = { from: Date.now(), to: Date.now() + LEAST_AHEAD };
  const { events, unreadable } = (await refresh(entry, timezone, range)).snapshot;
  const shown = events.slice(0, PREVIEWED);
  const count = `${events.length} ${events.length === 1 ? "event" : "events"} in the next ${LEAST_AHEAD / DAY} days`;
  const text = [
    `It sees ${count}, and ${entry.before ? `wakes ${entry.before} before each that has a time` : "wakes no one without `before`"}. Times are in ${timezone}.`,
    ...shown.map((event) => headlineOf(event, timezone)),
    ...(events.length > shown.length ? [`And ${events.length - shown.length} more.`] : []),
    ...unreadable.map((event) => `Left out: ${describeUnreadable(event)}`),
  ];
  return { count: events.length, items: shown.map((event) => itemOf(event, timezone)), text: text.join("\n") };
}
