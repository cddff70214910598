import type { Store } from "../platform/store.ts";
import type { SqlValue } from "../platform/types.ts";
import { parseDuration } from "../time.ts";
import type { Status } from "./message.ts";
import { type Arrival, awaitsTurn, freshProgress, type StoredMessage } from "./record.ts";

const UNUSUAL: Status[] = ["silent", "skipped", "dead"];
const IS_UNUSUAL = `status IN ('${UNUSUAL.join("', '")}')`;

export const isIndexed = (status: Status): boolean => UNUSUAL.includes(status);

/** The condition for one status. SQLite uses a partial index only for a query that repeats the index's own. */
export const hasStatus = (status: Status): string => `${isIndexed(status) ? `${IS_UNUSUAL} AND ` : ""}status = ?`;

// Each index that a row enters is billed as a write, so both extra indexes are partial.
// The large columns come last, so that reading the small ones stays on the row's first page.
export const INBOX_TABLES = [
  `CREATE TABLE messages (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, status TEXT NOT NULL, lane TEXT, held_until INTEGER NOT NULL,
    queued_at INTEGER NOT NULL, ended_at INTEGER, progress TEXT NOT NULL, arrival TEXT NOT NULL, raw TEXT NOT NULL)`,
  "CREATE INDEX waiting ON messages (lane) WHERE lane IS NOT NULL",
  `CREATE INDEX unusual ON messages (status) WHERE ${IS_UNUSUAL}`,
];

export const COLUMNS = "seq, status, held_until AS heldUntil, ended_at AS endedAt, progress, arrival";
export type Row = Pick<StoredMessage, "seq" | "status" | "heldUntil" | "endedAt"> & {
  progress: string;
  arrival: string;
};

export const fromRow = ({ seq, status, heldUntil, endedAt, progress, arrival }: Row): StoredMessage => ({
  ...(JSON.parse(arrival) as Arrival),
  seq,
  status,
  heldUntil,
  endedAt,
  progress: JSON.parse(progress),
});

/** Messages wait in lanes: one for each trigger that has a digest, and one for all the rest. */
const laneOf = ({ handling }: Arrival): string => (handling.digest ? handling.trigger : "");

const PRUNE_BATCH = 1000;
const COUNTED_EXACTLY = 1000;

/** A session's messages, and whose turn is next. */
export class Inbox {
  constructor(private readonly store: Store) {}

  /** False if the id is known. */
  add(arrival: Arrival, raw: string): boolean {
    const added = this.store.first(
      `INSERT INTO messages (id, status, lane, held_until, queued_at, progress, arrival, raw)
       VALUES (?, 'queued', ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING RETURNING seq`,
      arrival.message.id,
      laneOf(arrival),
      this.#holdFor(arrival),
      Date.now(),
      JSON.stringify(freshProgress()),
      JSON.stringify(arrival),
      raw,
    );
    return added !== undefined;
  }

  get(id: string): StoredMessage | undefined {
    return this.#one("id = ?", id);
  }

  /** Stores its status and progress. A message that no longer awaits its turn leaves its lane. */
  save(stored: StoredMessage): void {
    this.store.run(
      `UPDATE messages SET status = ?, ended_at = ?, progress = ? ${awaitsTurn(stored) ? "" : ", lane = NULL"}
       WHERE id = ?`,
      stored.status,
      stored.endedAt,
      JSON.stringify(stored.progress),
      stored.message.id,
    );
  }

  /** Stores it at the back of the queue. */
  requeue(stored: StoredMessage): void {
    this.store.run(
      "UPDATE messages SET seq = ?, lane = ?, held_until = 0, queued_at = ? WHERE id = ?",
      this.lastSeq() + 1,
      laneOf(stored),
      Date.now(),
      stored.message.id,
    );
    this.save({ ...stored, status: "queued", endedAt: null });
  }

  /** The oldest message that is not held, or else the one that is released first, and when its turn can start. */
  next(): { stored: StoredMessage; due: number } | undefined {
    const heads = this.#heads();
    const head =
      heads.find(({ heldUntil }) => heldUntil <= Date.now()) ?? heads.sort((a, b) => a.heldUntil - b.heldUntil)[0];
    const stored = head && this.#one("seq = ?", head.seq);
    return stored && { stored, due: Math.max(stored.heldUntil, stored.progress.tries.due) };
  }

  /** The messages behind this one in its lane. */
  behind(stored: StoredMessage, limit: number): StoredMessage[] {
    return this.select("lane = ? AND seq > ? ORDER BY seq LIMIT ?", laneOf(stored), stored.seq, limit);
  }

  firstWaitingSeq(): number | undefined {
    return this.#heads()[0]?.seq;
  }

  /** How far the newest message is from the oldest that waits: no fewer than are waiting, and found without a scan. */
  span(): number {
    const first = this.firstWaitingSeq();
    return first === undefined ? 0 : this.lastSeq() - first + 1;
  }

  waiting(): number {
    const query = "SELECT count(*) AS count FROM (SELECT 1 FROM messages WHERE lane IS NOT NULL LIMIT ?)";
    const count = this.store.first<{ count: number }>(query, COUNTED_EXACTLY)?.count ?? 0;
    return count < COUNTED_EXACTLY ? count : this.span();
  }

  isEmpty(): boolean {
    return this.lastSeq() === 0;
  }

  /** Deletes a batch of the messages that ended before `cutoff`, reading no further than the first newer one. */
  prune(cutoff: number): void {
    const oldest = this.store.first<{ seq: number; queuedAt: number }>(
      "SELECT seq, queued_at AS queuedAt FROM messages ORDER BY seq LIMIT 1",
    );
    if (!oldest || oldest.queuedAt >= cutoff) return;
    const end = oldest.seq + PRUNE_BATCH;
    const query = "SELECT seq FROM messages WHERE queued_at >= ? OR seq >= ? ORDER BY seq LIMIT 1";
    const kept = this.store.first<{ seq: number }>(query, cutoff, end);
    this.store.run("DELETE FROM messages WHERE seq < ? AND ended_at < ?", kept?.seq ?? end, cutoff);
  }

  select(condition: string, ...values: SqlValue[]): StoredMessage[] {
    return this.store.all<Row>(`SELECT ${COLUMNS} FROM messages WHERE ${condition}`, ...values).map(fromRow);
  }

  #one(condition: string, value: SqlValue): StoredMessage | undefined {
    return this.select(condition, value)[0];
  }

  /** Each lane's first message, oldest first. */
  #heads(): { seq: number; heldUntil: number }[] {
    const after = (comparison: string, lane: string): { lane: string; seq: number; heldUntil: number } | undefined =>
      this.store.first(
        `SELECT lane, seq, held_until AS heldUntil FROM messages WHERE lane ${comparison} ? ORDER BY lane, seq LIMIT 1`,
        lane,
      );
    const heads = [];
    for (let head = after(">=", ""); head; head = after(">", head.lane)) heads.push(head);
    return heads.sort((a, b) => a.seq - b.seq);
  }

  lastSeq(): number {
    return this.store.first<{ seq: number | null }>("SELECT max(seq) AS seq FROM messages")?.seq ?? 0;
  }

  /** A digest's message joins the window that is open, or opens one. */
  #holdFor({ handling }: Arrival): number {
    if (!handling.digest) return 0;
    const query = "SELECT held_until AS until FROM messages WHERE lane = ? ORDER BY seq DESC LIMIT 1";
    const until = this.store.first<{ until: number }>(query, handling.trigger)?.until ?? 0;
    return until > Date.now() ? until : Date.now() + parseDuration(handling.digest);
  }
}
