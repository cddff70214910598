import { iso } from "../lib/time.ts";
import type { Store } from "../platform/store.ts";
import type { SqlValue } from "../platform/types.ts";
import type { MessageEnded } from "../types/event.ts";
import type { MessagePage, MessageSummary, Status } from "../types/message.ts";
import type { EndingQuery } from "../types/objects.ts";

export interface Ending extends MessageEnded {
  seq: number;
  status: Status;
  at: number;
  arrivedAt: string | null;
}

/** These repeat the conditions of the log's partial indexes, as SQLite needs. */
const OF_MESSAGE = "name GLOB 'message:*' AND data ->> 'messageId' = ?";
const IS_DEAD = "name = 'message:dead' AND is_past IS NULL";
/** The first release kept no words. */
const WORDS = "coalesce(words, lower((data ->> 'text') || ' ' || coalesce(data ->> 'reply', '')))";
/** A page looks at no more events than this, so it can be short and still have a next one. */
const WINDOW = 50_000;

/** The log's events of messages that ended. One is past once its message has been retried or dismissed. */
export class Endings {
  constructor(private readonly store: Store) {}

  /** Newest first. */
  of(messageId: string, limit: number): Ending[] {
    return this.#select(`WHERE ${OF_MESSAGE} ORDER BY seq DESC LIMIT ?`, messageId, limit);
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
  page({ statuses, words, cursor, limit }: EndingQuery): MessagePage<MessageSummary> {
    const seqAt = (end: string): number =>
      this.store.first<{ seq: number }>(`SELECT ${end}(seq) AS seq FROM events`)?.seq ?? 0;
    if (statuses.length === 0) return { messages: [], nextCursor: null };
    const before = Math.min(cursor ?? Infinity, seqAt("max") + 1);
    const from = words.length > 0 ? before - WINDOW : 0;
    const filter = ["is_past IS NULL", ...words.map(() => `instr(${WORDS}, ?) > 0`)].join(" AND ");
    const condition = `WHERE name = ? AND seq >= ? AND seq < ? AND ${filter} ORDER BY seq DESC LIMIT ?`;
    const found = statuses.flatMap((status) =>
      this.#select(condition, `message:${status}`, from, before, ...words, limit + 1),
    );
    const page = found.sort((a, b) => b.seq - a.seq).slice(0, limit);
    const next = found.length > limit ? page.at(-1)?.seq : from > seqAt("min") ? from : undefined;
    return { messages: page.map(summaryOf), nextCursor: next === undefined ? null : String(next) };
  }

  #select(clauses: string, ...values: SqlValue[]): Ending[] {
    const columns = "seq, substr(name, 9) AS status, at, arrived_at AS arrivedAt, data";
    const rows = this.store.all<Ending & { data: string }>(`SELECT ${columns} FROM events ${clauses}`, ...values);
    return rows.map(({ data, ...row }) => ({ ...JSON.parse(data), ...row }));
  }
}

const summaryOf = (ending: Ending): MessageSummary => ({
  id: ending.messageId,
  chatId: ending.sessionId,
  status: ending.status,
  trigger: ending.trigger,
  timestamp: ending.arrivedAt ?? iso(ending.at - ending.durationMs),
  text: ending.text,
  reply: ending.reply ?? null,
  error: ending.error ?? null,
});
