import { markupOf } from "../../channels/markup/tree.ts";
import { withoutSecrets } from "../../config/load.ts";
import { RouseError } from "../../lib/errors.ts";
import { clip } from "../../lib/text.ts";
import { iso } from "../../lib/time.ts";
import type { Delivery, MessagePage, MessageView } from "../../types/message.ts";
import type { ListQuery, Range } from "../../types/objects.ts";
import type { SessionContext } from "../context.ts";
import { PostQueue } from "../reply/post-queue.ts";
import { hasStatus, isIndexed } from "./inbox.ts";
import type { DeliveryState } from "./progress.ts";
import { viewOf } from "./record.ts";
import { stepView } from "./steps.ts";

/** The most rows that a page scans. A page can therefore be short and still have a next page. */
const WINDOW = 5000;
const ABRIDGED_TEXT = 10_000;
/** A page carries small payloads; a large one is read from its own message. */
const LISTED_RAW_BYTES = 65_536;
const BRIEF_RAW = `CASE WHEN octet_length(raw) > ${LISTED_RAW_BYTES}
  THEN json_set(json_remove(raw, '$.payload'), '$.payloadOmitted', json('true')) ELSE raw END`;

export function readMessage(context: SessionContext, id: string, whole = true): MessageView | undefined {
  const { store, inbox } = context;
  const stored = inbox.get(id);
  const row = store.first<{ raw: string }>(`SELECT ${whole ? "raw" : BRIEF_RAW} AS raw FROM messages WHERE id = ?`, id);
  return stored && row && { ...viewOf(stored, row.raw), deliveries: withHolds(context, stored.progress.delivery) };
}

function withHolds(context: SessionContext, { deliveries, queued = {} }: DeliveryState): Delivery[] {
  const queue = new PostQueue(context);
  return deliveries.map((delivery) => {
    const spot = queued[delivery.channel];
    const until = delivery.status === "waiting" && spot && queue.notBefore(spot);
    return until ? { ...delivery, heldUntil: iso(until) } : delivery;
  });
}

/** Lists the matching messages within a `seq` range, newest first. */
export function listMessages(
  context: SessionContext,
  { status, cursor, limit, withMarkup }: ListQuery,
  [floor, ceiling]: Range,
): MessagePage {
  const { store, inbox } = context;
  const oldest = store.first<{ seq: number | null }>("SELECT min(seq) AS seq FROM messages")?.seq ?? 0;
  const bottom = Math.max(floor, oldest);
  const before = Math.min(cursor ?? Infinity, ceiling + 1);
  const isScan = status && !isIndexed(status);
  const from = isScan ? Math.max(bottom, before - WINDOW) : bottom;
  const [filter, ...values] = status ? [hasStatus(status), status] : ["1"];
  const condition = `${filter} AND seq >= ? AND seq < ? ORDER BY seq DESC LIMIT ?`;
  const { found, fitting } = inbox.measure(LISTED_RAW_BYTES, condition, ...values, from, before, limit + 1);
  const page = fitting.slice(0, limit);
  const next = found.length > page.length ? page.at(-1)?.seq : from > bottom ? from : undefined;
  const messages = page.flatMap(({ id }) => readMessage(context, id, false) ?? []);
  const marked = (message: MessageView): MessageView => {
    const reply = inbox.get(message.id)?.progress.reply;
    return { ...message, replyMarkup: reply && markupOf(reply) };
  };
  return {
    messages: withMarkup ? messages.map(marked) : messages,
    nextCursor: next === undefined ? null : String(next),
  };
}

/** Shortens a message for lists that combine many sessions. */
export const abridged = (message: MessageView): MessageView => ({
  ...message,
  text: clip(message.text, ABRIDGED_TEXT),
  reply: message.reply && clip(message.reply, ABRIDGED_TEXT),
});

/** A message with its turn's steps and prompt. */
export function showMessage(context: SessionContext, id: string): MessageView {
  const message = readMessage(context, id);
  if (!message) throw new RouseError("not_found", `this session has no message "${id}"`, { status: 404 });
  const { app, steps, inbox } = context;
  const turn = { steps: steps.of(id).map(stepView), told: inbox.get(id)?.progress.turn.told };
  return { ...message, ...withoutSecrets(app.config, turn) };
}
