import type { MarkedText } from "../../lib/text.ts";
import { parseDuration } from "../../lib/time.ts";
import type { Store } from "../../platform/store.ts";
import type { SqlValue } from "../../platform/types.ts";
import { isFromChat } from "../../types/chat.ts";
import type { Envelope, Status } from "../../types/message.ts";
import type { Range } from "../../types/objects.ts";
import { Overflow } from "./overflow.ts";
import { freshProgress, hasBegun, isBackFromAsking, type TurnState } from "./progress.ts";
import type { StoredMessage } from "./record.ts";
import { awaitsTurn } from "./record.ts";

/** The states covered by the index `by_status`. Other states are found by `seq` range. */
const INDEXED: Status[] = ["asking", "replying", "silent", "skipped", "dead"];
const IS_INDEXED = `status IN ('${INDEXED.join("', '")}')`;

export const isIndexed = (status: Status): boolean => INDEXED.includes(status);

/** The condition for one status. SQLite uses a partial index only if the query repeats its condition. */
export const hasStatus = (status: Status): string => `${isIndexed(status) ? `${IS_INDEXED} AND ` : ""}status = ?`;

const COLUMNS =
  "seq, status, coalesce(lane, '') AS line, held_until AS notBefore, ended_at AS endedAt, progress, envelope";
type Row = Omit<StoredMessage, "progress" | keyof Envelope> & { progress: string; envelope: string };

/** Picks a message's line, stored in the column `lane`. Only the head of a line can overtake another line. */
function lineOf({ message, handling }: Envelope, turn: TurnState = {}): string {
  if (isBackFromAsking(turn)) return `approved:${message.id}`;
  if (handling.trigger === "owner") return "owner";
  if (handling.isReminder) return "reminder";
  // A turn that has begun must not be folded into another's digest.
  return handling.digest && !hasBegun(turn) ? handling.trigger : "";
}

/** Chat apps split a long paste into unmarked parts, from this length on. */
const SHORTEST_PART = 2000;
const NEXT_PART_WITHIN = 1500;

/** Whether more parts may follow this chat message. Nothing marks the last part of an album or a paste. */
const mayGoOn = (envelope: Envelope): boolean =>
  isFromChat(envelope) && (envelope.handling.album !== undefined || envelope.message.text.length >= SHORTEST_PART);

interface Measured {
  seq: number;
  id: string;
  bytes: number;
}

/** An object has 128 MB of memory, and a response is limited to 32 MB. */
const MAX_LOADED_BYTES = 12_000_000;
const PRUNE_BATCH = 1000;
/** Counting reads a row per message, so longer queues are estimated from their first and last `seq`. */
const COUNTED_EXACTLY = 100;

export class Inbox {
  readonly #overflow: Overflow;

  constructor(private readonly store: Store) {
    this.#overflow = new Overflow(store);
  }

  /** Returns the new message's `seq`, or `undefined` for a duplicate. */
  add(envelope: Envelope, raw: string): number | undefined {
    const notBefore = this.#holdFor(envelope);
    const added = this.store.first<{ seq: number }>(
      `INSERT INTO messages (id, status, lane, held_until, progress, envelope, raw)
       VALUES (?, 'queued', ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING RETURNING seq`,
      envelope.message.id,
      lineOf(envelope),
      notBefore,
      JSON.stringify(freshProgress()),
      JSON.stringify(envelope),
      raw,
    );
    // The earlier parts of an album or a paste wait for the next part too.
    if (added && mayGoOn(envelope))
      this.store.run(
        "UPDATE messages SET held_until = ? WHERE lane = 'owner' AND held_until > ?",
        notBefore,
        Date.now(),
      );
    return added?.seq;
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

  /** Updates a run's text after its job was edited. */
  replaceText(stored: StoredMessage, { text, outside }: MarkedText): void {
    const envelope = { message: { ...stored.message, text }, handling: { ...stored.handling, outside } };
    this.store.run("UPDATE messages SET envelope = ? WHERE id = ?", JSON.stringify(envelope), stored.message.id);
    Object.assign(stored, envelope);
  }

  /** Only `States` calls this. A message that no longer awaits its turn leaves its line. */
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

  /** Only `States` calls this. Requeues the message at the back of its line. */
  sendToBack(stored: StoredMessage): void {
    const query = "UPDATE messages SET seq = ?, lane = ?, held_until = 0 WHERE id = ?";
    stored.seq = this.lastSeq() + 1;
    this.store.run(query, stored.seq, lineOf(stored, stored.progress.turn), stored.message.id);
  }

  /** Only `States` calls this. Requeues the message at its original position. */
  putBack(stored: StoredMessage): void {
    this.store.run(
      "UPDATE messages SET lane = ? WHERE id = ?",
      lineOf(stored, stored.progress.turn),
      stored.message.id,
    );
  }

  /** Each line's first message, oldest first. */
  heads(): StoredMessage[] {
    return this.headSeqs().flatMap((seq) => this.#one("seq = ?", seq) ?? []);
  }

  /** The messages behind this one in its line, as many as fit in memory. */
  behind(stored: StoredMessage, limit: number): StoredMessage[] {
    const { fitting } = this.measure(0, "lane = ? AND seq > ? ORDER BY seq LIMIT ?", stored.line, stored.seq, limit);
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

  /** The `seq` of each line's first message, oldest first. */
  headSeqs(): number[] {
    const after = (comparison: string, line: string): { line: string; seq: number } | undefined =>
      this.store.first(
        `SELECT lane AS line, seq FROM messages WHERE lane ${comparison} ? ORDER BY lane, seq LIMIT 1`,
        line,
      );
    const seqs = [];
    for (let head = after(">=", ""); head; head = after(">", head.line)) seqs.push(head.seq);
    return seqs.sort((a, b) => a - b);
  }

  firstWaitingSeq(): number | undefined {
    return this.headSeqs()[0];
  }

  /** Oldest first. */
  inState(status: Status, [first, last]: Range, limit: number): { seq: number; id: string }[] {
    const query = `SELECT seq, id FROM messages WHERE ${hasStatus(status)} AND seq BETWEEN ? AND ? ORDER BY seq LIMIT ?`;
    return this.store.all(query, status, first, last, limit);
  }

  first(status: "asking"): { seq: number; id: string } | undefined {
    return this.inState(status, [0, Number.MAX_SAFE_INTEGER], 1)[0];
  }

  count(status: Status, [first, last]: Range): number {
    const query = `SELECT count(*) AS count FROM messages WHERE ${hasStatus(status)} AND seq BETWEEN ? AND ?`;
    return this.store.first<{ count: number }>(query, status, first, last)?.count ?? 0;
  }

  /** An upper bound on the number of waiting messages that needs no scan. */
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

  /** Deletes one batch of the oldest messages, stopping at the first that did not end before `cutoff`. */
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

  lastSeq(): number {
    return this.store.first<{ seq: number | null }>("SELECT max(seq) AS seq FROM messages")?.seq ?? 0;
  }

  /** When a digest's message is due. It joins the open window, or opens a new one. */
  #holdFor(envelope: Envelope): number {
    const { handling } = envelope;
    if (mayGoOn(envelope)) return Date.now() + NEXT_PART_WITHIN;
    if (!handling.digest) return 0;
    const query = "SELECT held_until AS until FROM messages WHERE lane = ? ORDER BY seq DESC LIMIT 1";
    const until = this.store.first<{ until: number }>(query, handling.trigger)?.until ?? 0;
    return until > Date.now() ? until : Date.now() + parseDuration(handling.digest);
  }
}
