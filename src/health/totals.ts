import { dayIn } from "../lib/time.ts";
import type { BusEvent, MessageEnded } from "../types/event.ts";
import type { Stats } from "../types/status.ts";
import { addToUsage, type Usage } from "./quotas.ts";

export type Totals = Stats & { usage?: Usage };

const KEPT_DAYS = 30;
/** The totals are one row, so the names in it are capped; further ones are counted under `OTHER`. */
const MAX_NAMES = 500;
const OTHER = "(other)";

export const noTotals = (): Totals => ({ events: {}, triggers: {}, days: [] });

function entryOf<Entry>(table: Record<string, Entry>, name: string, empty: Entry): Entry {
  const key = Object.hasOwn(table, name) || Object.keys(table).length < MAX_NAMES ? name : OTHER;
  const entry = (Object.hasOwn(table, key) && table[key]) || empty;
  table[key] = entry;
  return entry;
}

export function addToTotals(totals: Totals, event: BusEvent, timezone: string): void {
  const { name, data, timestamp } = event;
  const named = entryOf(totals.events, name, { times: 0, count: 0 });
  named.times++;
  if (typeof data.count === "number" && Number.isFinite(named.count + data.count)) named.count += data.count;

  const date = dayIn(timezone, Date.parse(timestamp));
  const counts = { done: 0, silent: 0, skipped: 0, dead: 0, tokens: 0 };
  let day = totals.days.find(({ day }) => day === date);
  if (!day) {
    day = { day: date, ...counts, events: 0 };
    totals.days = [...totals.days, day].sort((a, b) => (a.day < b.day ? -1 : 1)).slice(-KEPT_DAYS);
  }
  day.events++;
  totals.usage = addToUsage(totals.usage, event);

  const status = (["done", "silent", "skipped", "dead"] as const).find((status) => name === `message:${status}`);
  if (!status) return;
  const { trigger, tokens, sessionId, messageId, error } = data as unknown as MessageEnded;
  const last = { status, at: timestamp, sessionId, messageId, error };
  for (const tally of [day, Object.assign(entryOf(totals.triggers, trigger, { ...counts, last }), { last })]) {
    tally[status]++;
    tally.tokens += tokens;
  }
}
