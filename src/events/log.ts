import { iso } from "../lib/time.ts";
import type { Store } from "../platform/store.ts";
import type { SqlValue } from "../platform/types.ts";
import type { BusEvent, EventPage, Listing } from "../types/event.ts";
import type { EventQuery } from "../types/objects.ts";

/** Where an event came from. */
export interface Origin {
  at: number;
  /** The object that reported it, and the id of its notice. */
  source?: string;
  notice?: string;
  listing?: Listing;
  /** From a publisher that may send it again. */
  key?: string;
  /** The event triggers and handlers that led to it. */
  chain?: string[];
}

const ROLL_UP_EVERY = 100;
const PRUNE_BATCH = 2000;

/**
 * The stored events. An event's id is its number, which only ever rises.
 *
 * Summaries of the log, such as the totals, would cost a written row for each event. So they are written at a roll-up,
 * once in 100 events, and whoever reads one adds the `recent` events to it.
 */
export class Log {
  readonly #listeners: ((event: BusEvent, origin: Origin) => void)[] = [];
  readonly #summaries: (() => void)[] = [];

  constructor(private readonly store: Store) {}

  /** The listener runs in the transaction that stores the event. */
  onEvent(listener: (event: BusEvent, origin: Origin) => void): void {
    this.#listeners.push(listener);
  }

  /** `write` must store what it needs of the recent events, which are then no longer recent. */
  onRollUp(write: () => void): void {
    this.#summaries.push(write);
  }

  append(name: string, data: object, origin: Origin): BusEvent {
    const { at, source = null, notice = null, key = null, listing } = origin;
    const seq = this.lastSeq() + 1;
    const json = JSON.stringify(data);
    const insert =
      "INSERT INTO events (seq, name, at, source, notice, key, data, arrived_at, words, text) VALUES (?, ?,  ?, ?, ?, ?, ?, ?, ?, ?)";
    this.store.run(
      insert,
      seq,
      name,
      at,
      source,
      notice,
      key,
      json,
      listing?.arrivedAt ?? null,
      listing?.words ?? null,
      listing?.text ?? null,
    );
    if (seq % ROLL_UP_EVERY === 0) this.rollUp();
    const event = { id: String(seq), name, data: JSON.parse(json), timestamp: iso(at) };
    for (const listener of this.#listeners) listener(event, origin);
    return event;
  }

  /** For events that the summaries have counted elsewhere. `insert` stores them, from the number that it is given on. */
  addSummarized(insert: (next: number) => void): void {
    if (this.#rolledUp() < this.lastSeq()) this.rollUp();
    insert(this.lastSeq() + 1);
    this.store.set("rolledUp", this.lastSeq());
  }

  lastSeq(): number {
    const seq = this.store.first<{ seq: number | null }>("SELECT max(seq) AS seq FROM events")?.seq;
    return seq ?? this.store.get<number>("prunedThrough") ?? 0;
  }

  firstSeq(): number {
    return this.store.first<{ seq: number | null }>("SELECT min(seq) AS seq FROM events")?.seq ?? this.lastSeq() + 1;
  }

  /** The last event from before that time, or 0. */
  lastSeqBefore(time: number): number {
    return (
      this.store.first<{ seq: number }>("SELECT seq FROM events WHERE at < ? ORDER BY seq DESC LIMIT 1", time)?.seq ?? 0
    );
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

  recent(): BusEvent[] {
    return this.after(this.#rolledUp());
  }

  /** The latest recent event of each source. */
  recentOrigins(): { source: string; at: number; notice: string }[] {
    const query =
      "SELECT source, max(seq), at, notice FROM events WHERE seq > ? AND source IS NOT NULL GROUP BY source";
    return this.store.all(query, this.#rolledUp());
  }

  /** The notice behind this source's latest recent event. */
  recentNotice(source: string): string | undefined {
    const query = "SELECT notice FROM events WHERE seq > ? AND source = ? ORDER BY seq DESC LIMIT 1";
    return this.store.first<{ notice: string }>(query, this.#rolledUp(), source)?.notice;
  }

  /** Deletes the oldest events from before `cutoff`, a batch at a time, and stops at the first that is newer. */
  prune(cutoff: number): void {
    const first = this.store.first<{ seq: number; at: number }>("SELECT seq, at FROM events ORDER BY seq LIMIT 1");
    if (!first || first.at >= cutoff) return;
    const query = "SELECT seq FROM events WHERE at >= ? OR seq >= ? ORDER BY seq LIMIT 1";
    const kept = this.store.first<{ seq: number }>(query, cutoff, first.seq + PRUNE_BATCH);
    const last = kept ? kept.seq - 1 : this.lastSeq();
    if (last > this.#rolledUp()) this.rollUp();
    if (!kept) this.store.set("prunedThrough", last);
    this.store.run("DELETE FROM events WHERE seq <= ?", last);
  }

  #rolledUp(): number {
    return this.store.get<number>("rolledUp") ?? 0;
  }

  rollUp(): void {
    for (const write of this.#summaries) write();
    this.store.set("rolledUp", this.lastSeq());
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
