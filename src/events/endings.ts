import { iso } from "../lib/time.ts";
import type { Store } from "../platform/store.ts";
import type { SqlValue } from "../platform/types.ts";
import type { MessageEnded } from "../types/event.ts";
import type { MessagePage, MessageSummary, Status } from "../types/message.ts";
import type { EndingQuery, Range } from "../types/objects.ts";

export interface Ending extends MessageEnded {
  seq: number;
  status: Status;
  at: number;
  arrivedAt: string | null;
  isPast: 1 | null;
  /** More of the text than `text` has. */
  longText: string | null;
}

export type MessageKey = Pick<MessageEnded, "sessionId" | "messageId">;
type FirstEnding = MessageKey & Pick<Ending, "seq" | "trigger">;

/** These repeat the conditions of the log's partial indexes, as SQLite needs. */
const OF_MESSAGE = "name GLOB 'message:*' AND data ->> 'messageId' = ?";
const IS_DEAD = "name = 'message:dead' AND is_past IS NULL";
/** The first release kept no words. */
const WORDS = "coalesce(words, lower((data ->> 'text') || ' ' || coalesce(data ->> 'reply', '')))";
const ARRIVED_AT = "coalesce(arrived_at, strftime('%Y-%m-%dT%H:%M:%fZ', at / 1000, 'unixepoch'))";
/** A page looks at no more events than this, so it can be short and still have a next one. */
const WINDOW = 50_000;

/** The log's events of messages that ended. One is past once its message has been retried or dismissed. */
export class Endings {
  constructor(private readonly store: Store) {}

  /** Newest first. */
  of(messageId: string, limit: number): Ending[] {
    return this.#select(`WHERE ${OF_MESSAGE} ORDER BY seq DESC LIMIT ?`, messageId, limit);
  }

  /** Those of one message, newest first. */
  all({ sessionId, messageId }: MessageKey): Ending[] {
    return this.#select(`WHERE ${OF_MESSAGE} AND data ->> 'sessionId' = ? ORDER BY seq DESC`, messageId, sessionId);
  }

  /** The messages that ended for the first time in a range of the log, in that order. */
  firstIn([first, last]: Range): FirstEnding[] {
    const query = `SELECT seq, data ->> 'trigger' AS "trigger", data ->> 'sessionId' AS sessionId, data ->> 'messageId' AS messageId
      FROM events AS own WHERE seq BETWEEN ? AND ? AND +name GLOB 'message:*' AND NOT EXISTS (
        SELECT 1 FROM events INDEXED BY endings WHERE name GLOB 'message:*' AND data ->> 'messageId' = own.data ->> 'messageId'
          AND data ->> 'sessionId' = own.data ->> 'sessionId' AND seq < own.seq) ORDER BY seq`;
    return this.store.all(query, first, last);
  }

  /** Gives those that stood until now. */
  makePast(sessionId: string, messageId: string): Ending[] {
    const condition = `WHERE ${OF_MESSAGE} AND data ->> 'sessionId' = ? AND is_past IS NULL`;
    const standing = this.#select(condition, messageId, sessionId);
    for (const { seq } of standing) this.store.run("UPDATE events SET is_past = 1 WHERE seq = ?", seq);
    return standing;
  }

  /** Of the messages that are dead now, newest first. */
  dead(limit: number): Ending[] {
    return this.#select(`INDEXED BY dead WHERE ${IS_DEAD} ORDER BY seq DESC LIMIT ?`, limit);
  }

  /** Newest first. The words are compared as text. */
  page({ statuses, cursor, limit, isLong, ...search }: EndingQuery): MessagePage<MessageSummary> {
    const seqAt = (end: string): number =>
      this.store.first<{ seq: number }>(`SELECT ${end}(seq) AS seq FROM events`)?.seq ?? 0;
    if (statuses.length === 0) return { messages: [], nextCursor: null };
    const before = Math.min(cursor ?? Infinity, seqAt("max") + 1);
    const tests = testsFor(search);
    const from = tests.length > 0 ? before - WINDOW : 0;
    const filter = ["is_past IS NULL", ...tests.map(([test]) => test)].join(" AND ");
    const values = tests.map(([, value]) => value);
    const condition = `WHERE name = ? AND seq >= ? AND seq < ? AND ${filter} ORDER BY seq DESC LIMIT ?`;
    const found = statuses.flatMap((status) =>
      this.#select(condition, `message:${status}`, from, before, ...values, limit + 1),
    );
    const page = found.sort((a, b) => b.seq - a.seq).slice(0, limit);
    const next = found.length > limit ? page.at(-1)?.seq : from > seqAt("min") ? from : undefined;
    return {
      messages: page.map((ending) => summaryOf(ending, isLong)),
      nextCursor: next === undefined ? null : String(next),
    };
  }

  #select(clauses: string, ...values: SqlValue[]): Ending[] {
    const columns =
      "seq, substr(name, 9) AS status, at, arrived_at AS arrivedAt, is_past AS isPast, text AS longText, data";
    const rows = this.store.all<Ending & { data: string }>(`SELECT ${columns} FROM events ${clauses}`, ...values);
    return rows.map(({ data, ...row }) => ({ ...JSON.parse(data), ...row }));
  }
}

/** Each is a condition and its value. */
function testsFor({ words, trigger, since }: Pick<EndingQuery, "words" | "trigger" | "since">): [string, string][] {
  const tests = words.map((word): [string, string] => [`instr(${WORDS}, ?) > 0`, word]);
  // Cloudflare refuses a pattern of more than 50 bytes, which a trigger's key can have.
  if (trigger) tests.push([`data ->> 'trigger' ${trigger.includes("*") ? "GLOB" : "="} ?`, trigger]);
  if (since) tests.push([`${ARRIVED_AT} >= ?`, since]);
  return tests;
}

export const summaryOf = (ending: Ending, isLong = false): MessageSummary => ({
  id: ending.messageId,
  chatId: ending.sessionId,
  status: ending.status,
  trigger: ending.trigger,
  timestamp: ending.arrivedAt ?? iso(ending.at - ending.durationMs),
  text: (isLong && ending.longText) || ending.text,
  reply: ending.reply ?? null,
  error: ending.error ?? null,
});
