import { holdsAll, SEARCHED } from "../../lib/search.ts";
import type { Store } from "../../platform/store.ts";
import type { SqlValue } from "../../platform/types.ts";
import type { Holdings } from "../../types/event.ts";
import { KNOWN_IN_STATE } from "../../types/event.ts";
import type { MessagePage, MessageSummary } from "../../types/message.ts";
import type { ListQuery, Range } from "../../types/objects.ts";
import type { SessionContext } from "../context.ts";
import type { Replies } from "../reply/replies.ts";
import { hasStatus } from "./inbox.ts";

const SEARCH_WINDOW = 2000;

/** Read by SQLite, since a whole message can be megabytes. */
const SUMMARY = `seq, id, status, envelope ->> '$.message.chatId' AS chatId, envelope ->> '$.handling.trigger' AS "trigger",
  envelope ->> '$.message.timestamp' AS timestamp, substr(envelope ->> '$.message.text', 1, ${SEARCHED}) AS text,
  substr(progress ->> '$.reply.text', 1, ${SEARCHED}) AS reply, progress ->> 'error' AS error`;

const select = (
  store: Store,
  condition: string,
  limit: number,
  ...values: SqlValue[]
): (MessageSummary & { seq: number })[] =>
  store.all(`SELECT ${SUMMARY} FROM messages WHERE ${condition} ORDER BY seq DESC LIMIT ${limit}`, ...values);

export function holdingsOf({ store, inbox, reporter }: SessionContext, replies: Replies): Holdings {
  const seqsOf = (clauses: string, ...values: SqlValue[]): number[] =>
    store
      .all<{ seq: number }>(`SELECT seq FROM messages WHERE ${clauses} LIMIT ${KNOWN_IN_STATE}`, ...values)
      .map(({ seq }) => seq);
  const queued = seqsOf("lane IS NOT NULL AND status = 'queued' ORDER BY lane DESC, seq DESC");
  const replying = seqsOf(`${hasStatus("replying")} ORDER BY seq DESC`, "replying");
  const asking = seqsOf(`${hasStatus("asking")} ORDER BY seq DESC`, "asking");
  // A turn that runs is at the head of its line.
  const seqs = [...queued, ...inbox.headSeqs(), ...asking, ...replying];
  const newest = select(store, "seq IN (SELECT value FROM json_each(?))", seqs.length, JSON.stringify(seqs));
  const isAll = [queued, asking, replying].every(({ length }) => length < KNOWN_IN_STATE);
  const estimate = (): number => inbox.waiting() + replies.waiting() + inbox.count("asking", [0, inbox.lastSeq()]);
  const waitingFor = (subject: string): number =>
    subject.startsWith("channel:") ? replies.waiting(subject) : inbox.waiting();
  return {
    hasDead: inbox.first("dead") !== undefined,
    hasSkipped: inbox.first("skipped") !== undefined,
    unfinished: isAll ? newest.length : Math.max(estimate(), newest.length),
    newest: newest.map(({ seq, ...summary }) => summary),
    waiting: Object.fromEntries(reporter.subjects().map((subject) => [subject, waitingFor(subject)])),
  };
}

/** Newest first, through a window of the places that unfinished messages can have. */
export function searchUnfinished(
  store: Store,
  words: string[],
  { status, cursor = Infinity, limit }: ListQuery,
  [floor, ceiling]: Range,
): MessagePage<MessageSummary> {
  const before = Math.min(cursor, ceiling + 1);
  const from = Math.max(floor, before - SEARCH_WINDOW);
  const condition = "seq >= ?1 AND seq < ?2 AND ended_at IS NULL AND ?3 IN (status, 'unfinished')";
  const rows = select(
    store,
    condition,
    words.length > 0 ? SEARCH_WINDOW : limit + 1,
    from,
    before,
    status ?? "unfinished",
  );
  const found = rows.filter((message) => holdsAll(words, message));
  const page = found.slice(0, limit);
  const next = found.length > limit ? page.at(-1)?.seq : from > floor ? from : undefined;
  return { messages: page.map(({ seq, ...summary }) => summary), nextCursor: next === undefined ? null : String(next) };
}
