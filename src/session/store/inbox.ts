import { parseDuration } from "../../lib/time.ts";
import type { Store } from "../../platform/store.ts";
import type { SqlValue } from "../../platform/types.ts";
import type { Envelope, Status } from "../../types/message.ts";
import type { Range } from "../../types/objects.ts";
import { Overflow } from "./overflow.ts";
import type { StoredMessage } from "./record.ts";
import { awaitsTurn, freshProgress } from "./record.ts";

/** The states that the index `by_status` holds. The others are found by their place in the order of arrival. */
const INDEXED: Status[] = ["asking", "replying", "silent", "skipped", "dead"];
const IS_INDEXED = `status IN ('${INDEXED.join("', '")}')`;

export const isIndexed = (status: Status): boolean => INDEXED.includes(status);

/** The condition for one status. SQLite uses a partial index only for a query that repeats the index's own. */
export const hasStatus = (status: Status): string => `${isIndexed(status) ? `${IS_INDEXED} AND ` : ""}status = ?`;

const COLUMNS = "seq, status, held_until AS heldUntil, ended_at AS endedAt, progress, envelope";
type Row = Pick<StoredMessage, "seq" | "status" | "heldUntil" | "endedAt"> & { progress: string; envelope: string };

/** Messages wait in lines, which the column `lane` holds: one for each trigger with a digest, and one for the rest. */
const lineOf = ({ handling }: Envelope): string => (handling.digest ? handling.trigger : "");

/** A turn that has begun must not be folded into another's digest. */
const lineAgain = (stored: StoredMessage): string => (stored.progress.steps ? "" : lineOf(stored));

interface Head {
  line: string;
  seq: number;
  heldUntil: number;
}

interface Measured {
  seq: number;
  id: string;
  bytes: number;
}

/** An object has 128 MB of memory, and one answer of it 32 MB. */
const MAX_LOADED_BYTES = 12_000_000;
const PRUNE_BATCH = 1000;
/** Counting reads a row for each message, so a longer queue is measured from end to end. */
const COUNTED_EXACTLY = 100;

/** A session's messages, and whose turn is next. */
export class Inbox {
  readonly #overflow: Overflow;

  constructor(private readonly store: Store) {
    this.#overflow = new Overflow(store);
  }

  /** False if the id is known. */
  add(envelope: Envelope, raw: string): boolean {
    const added = this.store.first(
      `INSERT INTO messages (id, status, lane, held_until, progress, envelope, raw)
       VALUES (?, 'queued', ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING RETURNING seq`,
      envelope.message.id,
      lineOf(envelope),
      this.#holdFor(envelope),
      JSON.stringify(freshProgress()),
      JSON.stringify(envelope),
      raw,
    );
    return added !== undefined;
  }

  get(id: string): StoredMessage | undefined {
    return this.#one("id = ?", id);
  }

  saveProgress({ message, progress }: StoredMessage): void {
    this.store.transaction(() => {
      const held = this.#overflow.write(message.id, progress);
      this.store.run("UPDATE messages SET progress = ? WHERE id = ?", held, message.id);
    });
  }

  /** For `States` alone. A message that no longer awaits its turn leaves its line. */
  saveState(stored: StoredMessage): void {
    this.store.run(
      `UPDATE messages SET status = ?, ended_at = ?, progress = ? ${awaitsTurn(stored) ? "" : ", lane = NULL"}
       WHERE id = ?`,
      stored.status,
      stored.endedAt,
      this.#overflow.write(stored.message.id, stored.progress),
      stored.message.id,
    );
  }

  /** For `States` alone. Puts it in its line again, behind all others. */
  sendToBack(stored: StoredMessage): void {
    const query = "UPDATE messages SET seq = ?, lane = ?, held_until = 0 WHERE id = ?";
    this.store.run(query, this.lastSeq() + 1, lineAgain(stored), stored.message.id);
  }

  /** For `States` alone. Puts it in its line again, at the place of its arrival. */
  putBack(stored: StoredMessage): void {
    this.store.run("UPDATE messages SET lane = ? WHERE id = ?", lineAgain(stored), stored.message.id);
  }

  /** The oldest message that is not held, or else the one that is released first, and when its turn can start. */
  next(): { stored: StoredMessage; due: number } | undefined {
    const heads = this.#heads();
    const head =
      heads.find(({ heldUntil }) => heldUntil <= Date.now()) ?? heads.sort((a, b) => a.heldUntil - b.heldUntil)[0];
    const stored = head && this.#one("seq = ?", head.seq);
    return stored && { stored, due: Math.max(stored.heldUntil, stored.progress.tries.due) };
  }

  /** The messages behind this one in its line, as many as fit in memory. */
  behind(stored: StoredMessage, limit: number): StoredMessage[] {
    const { fitting } = this.measure(0, "lane = ? AND seq > ? ORDER BY seq LIMIT ?", lineOf(stored), stored.seq, limit);
    return fitting.flatMap(({ seq }) => this.#one("seq = ?", seq) ?? []);
  }

  /** Finds messages without loading them. `fitting` is as many as can be loaded, each with `rawBytes` of payload. */
  measure(rawBytes: number, condition: string, ...values: SqlValue[]): { found: Measured[]; fitting: Measured[] } {
    const progress = "coalesce(progress ->> 'overflowBytes', octet_length(progress))";
    const size = `octet_length(envelope) + ${progress} + min(octet_length(raw), ?)`;
    const found = this.store.all<Measured>(
      `SELECT seq, id, ${size} AS bytes FROM messages WHERE ${condition}`,
      rawBytes,
      ...values,
    );
    let bytes = 0;
    const fits = (row: Measured, index: number): boolean => {
      bytes += row.bytes;
      return index === 0 || bytes <= MAX_LOADED_BYTES;
    };
    return { found, fitting: found.filter(fits) };
  }

  /** Of each line's first message, oldest first. */
  headSeqs(): number[] {
    return this.#heads().map(({ seq }) => seq);
  }

  firstWaitingSeq(): number | undefined {
    return this.headSeqs()[0];
  }

  /** Oldest first. */
  inState(status: Status, [first, last]: Range, limit: number): { seq: number; id: string }[] {
    const query = `SELECT seq, id FROM messages WHERE ${hasStatus(status)} AND seq BETWEEN ? AND ? ORDER BY seq LIMIT ?`;
    return this.store.all(query, status, first, last, limit);
  }

  first(status: "asking" | "replying" | "dead" | "skipped"): { seq: number; id: string } | undefined {
    return this.inState(status, [0, Number.MAX_SAFE_INTEGER], 1)[0];
  }

  count(status: Status, [first, last]: Range): number {
    const query = `SELECT count(*) AS count FROM messages WHERE ${hasStatus(status)} AND seq BETWEEN ? AND ?`;
    return this.store.first<{ count: number }>(query, status, first, last)?.count ?? 0;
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

  /** Deletes the oldest messages that ended before `cutoff`, a batch at a time, and stops at the first that did not. */
  prune(cutoff: number, batch = PRUNE_BATCH): void {
    const kept = `SELECT seq FROM messages
      WHERE ended_at IS NULL OR ended_at >= ? OR seq >= (SELECT min(seq) FROM messages) + ? ORDER BY seq LIMIT 1`;
    this.store.run(`DELETE FROM messages WHERE seq < coalesce((${kept}), 1e18)`, cutoff, batch);
  }

  select(condition: string, ...values: SqlValue[]): StoredMessage[] {
    return this.store.all<Row>(`SELECT ${COLUMNS} FROM messages WHERE ${condition}`, ...values).map((row) => {
      const { envelope, progress, ...state } = row;
      const { message, handling }: Envelope = JSON.parse(envelope);
      return { ...state, message, handling, progress: this.#overflow.read(message.id, progress) };
    });
  }

  #one(condition: string, value: SqlValue): StoredMessage | undefined {
    return this.select(condition, value)[0];
  }

  /** Each line's first message, oldest first. */
  #heads(): Head[] {
    const after = (comparison: string, line: string): Head | undefined =>
      this.store.first(
        `SELECT lane AS line, seq, held_until AS heldUntil FROM messages
         WHERE lane ${comparison} ? ORDER BY lane, seq LIMIT 1`,
        line,
      );
    const heads = [];
    for (let head = after(">=", ""); head; head = after(">", head.line)) heads.push(head);
    return heads.sort((a, b) => a.seq - b.seq);
  }

  lastSeq(): number {
    return this.store.first<{ seq: number | null }>("SELECT max(seq) AS seq FROM messages")?.seq ?? 0;
  }

  /** A digest's message joins the window that is open, or opens one. */
  #holdFor({ handling }: Envelope): number {
    if (!handling.digest) return 0;
    const query = "SELECT held_until AS until FROM messages WHERE lane = ? ORDER BY seq DESC LIMIT 1";
    const until = this.store.first<{ until: number }>(query, handling.trigger)?.until ?? 0;
    return until > Date.now() ? until : Date.now() + parseDuration(handling.digest);
  }
}
