import { iso } from "../lib/time.ts";
import type { Store } from "../platform/store.ts";
import type { SqlValue } from "../platform/types.ts";
import type { BusEvent, EventPage } from "../types/event.ts";
import type { EventQuery } from "../types/objects.ts";

export interface Origin {
  at: number;
  /** The id of the notice that reported the event. */
  notice?: string;
  /** For a message's ending: the day on which the message counts. */
  day?: string;
  /** A deduplication key, from a publisher that may resend. */
  key?: string;
  /** The event triggers and handlers that led to it. */
  chain?: string[];
}

const PRUNE_BATCH = 2000;

/** The stored events. An event's id is its number, which only ever rises. */
export class Log {
  readonly #listeners: ((event: BusEvent, origin: Origin) => void)[] = [];

  constructor(private readonly store: Store) {}

  /** The listener runs in the transaction that stores the event. */
  onEvent(listener: (event: BusEvent, origin: Origin) => void): void {
    this.#listeners.push(listener);
  }

  append(name: string, data: object, origin: Origin): BusEvent {
    const { at, notice = null, key = null } = origin;
    const seq = this.lastSeq() + 1;
    const json = JSON.stringify(data);
    this.store.run(
      "INSERT INTO events (seq, name, at, notice, key, data) VALUES (?, ?, ?, ?, ?, ?)",
      seq,
      name,
      at,
      notice,
      key,
      json,
    );
    const event = { id: String(seq), name, data: JSON.parse(json), timestamp: iso(at) };
    for (const listener of this.#listeners) listener(event, origin);
    return event;
  }

  lastSeq(): number {
    const seq = this.store.first<{ seq: number | null }>("SELECT max(seq) AS seq FROM events")?.seq;
    return seq ?? this.store.get<number>("prunedThrough") ?? 0;
  }

  /** Newest first. */
  page({ names = [], cursor = Number.MAX_SAFE_INTEGER, limit }: EventQuery): EventPage {
    const newest = (filter: string, ...values: SqlValue[]): BusEvent[] =>
      this.#select(`${filter} AND seq < ? ORDER BY seq DESC LIMIT ?`, ...values, cursor, limit + 1);
    const found = names.length === 0 ? newest("1") : names.flatMap((name) => newest("name = ?", name));
    const events = found.sort((a, b) => Number(b.id) - Number(a.id)).slice(0, limit);
    return { events, nextCursor: found.length > limit ? (events.at(-1)?.id ?? null) : null };
  }

  withKey(key: string): BusEvent | undefined {
    return this.#select("key = ?", key)[0];
  }

  /** Oldest first. */
  after(seq: number, limit = -1): BusEvent[] {
    return this.#select("seq > ? ORDER BY seq LIMIT ?", seq, limit);
  }

  /** Deletes one batch of the oldest events, stopping at the first that is not older than `cutoff`. */
  prune(cutoff: number): void {
    const first = this.store.first<{ seq: number; at: number }>("SELECT seq, at FROM events ORDER BY seq LIMIT 1");
    if (!first || first.at >= cutoff) return;
    const query = "SELECT seq FROM events WHERE at >= ? OR seq >= ? ORDER BY seq LIMIT 1";
    const kept = this.store.first<{ seq: number }>(query, cutoff, first.seq + PRUNE_BATCH);
    const last = kept ? kept.seq - 1 : this.lastSeq();
    if (!kept) this.store.set("prunedThrough", last);
    this.store.run("DELETE FROM events WHERE seq <= ?", last);
  }

  #select(condition: string, ...values: SqlValue[]): BusEvent[] {
    return this.store
      .all<{ seq: number; name: string; at: number; data: string }>(
        `SELECT seq, name, at, data FROM events WHERE ${condition}`,
        ...values,
      )
      .map(({ seq, name, at, data }) => ({ id: String(seq), name, data: JSON.parse(data), timestamp: iso(at) }));
  }
}
