// The coming weeks of a calendar, as its poller keeps them.

import { utf8 } from "../../../lib/bytes.ts";
import { checksum, clip, shareOf } from "../../../lib/text.ts";
import { SECOND } from "../../../lib/time.ts";
import { withTimeout } from "../../../lib/timeout.ts";
import { type Agenda, overlaps, type TimeRange } from "../../../types/calendar.ts";
import { fetchDocument, type Validators } from "../fetch.ts";
import { hashOf } from "../hash.ts";
import type { CalendarWatch } from "../schema.ts";
import { httpsOf, ownersIn } from "./address.ts";
import { splitCalendar } from "./file.ts";
import { readCalendar } from "./read.ts";

export interface Snapshot extends Agenda {
  /** The checksum of the settings that it depends on. */
  source: string;
  range: TimeRange;
  validators: Validators;
  hash: string;
  /** A title has bytes that are invalid in the encoding. */
  isGarbled: boolean;
}

/** Shorter than a check's own limit, so that known meetings still wake when the server hangs. */
const TIMEOUT = 20 * SECOND;
/** A row holds 2 MB. */
const MAX_BYTES = 1_200_000;
const MAX_DESCRIPTIONS = 150_000;
/** The earliest events keep their whole descriptions. */
const KEPT_WHOLE = 50;

const sourceOf = ({ url, encoding }: CalendarWatch, zone: string): string => checksum([url, encoding, zone].join());

export const snapshotFor = (entry: CalendarWatch, zone: string, stored?: Snapshot): Snapshot | undefined =>
  stored?.source === sourceOf(entry, zone) ? stored : undefined;

export const covers = ({ range, cutAt = range.to }: Snapshot, { from, to }: TimeRange): boolean =>
  range.from <= from && to <= cutAt;

/** Fetches the calendar. If it is unchanged, `known` is given back and nothing is parsed. */
export async function refresh(
  entry: CalendarWatch,
  zone: string,
  range: TimeRange,
  known?: Snapshot,
): Promise<{ snapshot: Snapshot; waitMs: number }> {
  const { fetched, validators, waitMs } = await withTimeout(TIMEOUT, (signal) =>
    fetchDocument({ ...entry, url: httpsOf(entry.url) }, known?.validators ?? {}, signal),
  );
  if (known && !fetched) return { snapshot: known, waitMs };
  const file = splitCalendar(fetched?.text ?? "");
  const hash = await hashOf([...file.zones, ...file.events].join("\n"));
  if (known?.hash === hash) return { snapshot: { ...known, validators }, waitMs };
  const agenda = readCalendar(file, range, zone, ownersIn(entry.url));
  const isGarbled = Boolean(fetched?.wrongEncoding) && agenda.events.some(({ title }) => title.includes("\ufffd"));
  return { snapshot: { ...fitted(agenda), source: sourceOf(entry, zone), range, validators, hash, isGarbled }, waitMs };
}

/** Shortens the descriptions, and then leaves out the latest events. */
function fitted({ events, unreadable }: Agenda): Agenda {
  const share = shareOf(
    events.map(({ description }) => description.length),
    MAX_DESCRIPTIONS,
  );
  const kept: Agenda["events"] = [];
  let bytes = 0;
  for (const whole of events) {
    const event =
      kept.length < KEPT_WHOLE ? whole : { ...whole, description: clip(whole.description, Math.max(share, 20)) };
    bytes += utf8(JSON.stringify(event)).length;
    if (bytes > MAX_BYTES) return { events: kept, unreadable, cutAt: event.start };
    kept.push(event);
  }
  return { events: kept, unreadable };
}

export const partOf = ({ events, unreadable, cutAt }: Snapshot, range: TimeRange): Agenda => ({
  events: events.filter((event) => overlaps(event, range)),
  unreadable,
  cutAt: cutAt !== undefined && cutAt < range.to ? cutAt : undefined,
});
