import type { Store } from "../durable/store.ts";
import { iso } from "../lib/time.ts";
import type { SqlValue } from "../platform/types.ts";
import type { BusEvent } from "../types/event.ts";

// An index entry is a billed write, so the commonest event stays out of the index.
// Instead, every event points to the last `message:done` before it.
export const LOG_TABLES = [
  `CREATE TABLE events (seq INTEGER PRIMARY KEY, name TEXT NOT NULL, at INTEGER NOT NULL,
    last_done INTEGER, source TEXT, notice TEXT, data TEXT NOT NULL)`,
  "CREATE INDEX named ON events (name) WHERE name != 'message:done'",
];

/** Where an event came from: the object that reported it, and the id of its notice. */
export interface Origin {
  at: number;
  source?: string;
  notice?: string;
}

const LAST_DONE =
  "SELECT iif(name = 'message:done', seq, last_done) FROM events WHERE seq < ?1 ORDER BY seq DESC LIMIT 1";
const DONE_EVENTS = `seq IN (WITH RECURSIVE done (seq) AS (
  SELECT (${LAST_DONE}) UNION ALL SELECT last_done FROM done JOIN events USING (seq) LIMIT ?2) SELECT seq FROM done)`;
const PRUNE_BATCH = 2000;

/** The stored events. An event's id is its number, which only ever rises. */
export class Log {
  constructor(private readonly store: Store) {}

  append(name: string, data: object, { at, source, notice }: Origin): BusEvent {
    const seq = this.lastSeq() + 1;
    const json = JSON.stringify(data);
    this.store.run(
      `INSERT INTO events VALUES (?1, ?2, ?3, (${LAST_DONE}), ?4, ?5, ?6)`,
      seq,
      name,
      at,
      source ?? null,
      notice ?? null,
      json,
    );
    return { id: String(seq), name, data: JSON.parse(json), timestamp: iso(at) };
  }

  lastSeq(): number {
    const seq = this.store.first<{ seq: number | null }>("SELECT max(seq) AS seq FROM events")?.seq;
    return seq ?? this.store.get<number>("prunedThrough") ?? 0;
  }

  /** Newest first. With no names, every event. */
  before(seq: number, limit: number, names: string[] = []): BusEvent[] {
    if (names.length === 0) return this.#select("seq < ? ORDER BY seq DESC LIMIT ?", seq, limit);
    const named = (name: string): BusEvent[] =>
      name === "message:done"
        ? this.#select(DONE_EVENTS, seq, limit)
        : this.#select("name = ? AND name != 'message:done' AND seq < ? ORDER BY seq DESC LIMIT ?", name, seq, limit);
    return names
      .flatMap(named)
      .sort((a, b) => Number(b.id) - Number(a.id))
      .slice(0, limit);
  }

  /** Oldest first. */
  after(seq: number, limit: number): BusEvent[] {
    return this.#select("seq > ? ORDER BY seq LIMIT ?", seq, limit);
  }

  /** The newest event that is older than `cutoff` and has only such events before it, within one batch. */
  lastExpired(cutoff: number): number | undefined {
    const first = this.store.first<{ seq: number; at: number }>("SELECT seq, at FROM events ORDER BY seq LIMIT 1");
    if (!first || first.at >= cutoff) return undefined;
    const query = "SELECT seq FROM events WHERE at >= ? OR seq >= ? ORDER BY seq LIMIT 1";
    const kept = this.store.first<{ seq: number }>(query, cutoff, first.seq + PRUNE_BATCH);
    return kept ? kept.seq - 1 : this.lastSeq();
  }

  pruneThrough(seq: number): void {
    if (seq === this.lastSeq()) this.store.set("prunedThrough", seq);
    this.store.run("DELETE FROM events WHERE seq <= ?", seq);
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
