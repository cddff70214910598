import type { MessagePage } from "../http/api-types.ts";
import type { Store } from "../platform/store.ts";
import { COLUMNS, fromRow, type Row } from "./inbox.ts";
import type { MessageView, Status } from "./message.ts";
import { viewOf } from "./record.ts";

export interface ListQuery {
  status?: Status | "unfinished";
  cursor?: number;
  limit: number;
}

const INDEXED = "status IN ('silent', 'skipped', 'dead')";
/** A page looks at no more rows than this, so it can be short and still have a next one. */
const WINDOW = 5000;
/** A page carries small payloads; a large one is read from its own message. */
const BRIEF_RAW = `CASE WHEN octet_length(raw) > 65536 THEN json_set(json_remove(raw, '$.payload'), '$.payloadOmitted', json('true')) ELSE raw END`;

const view = (row: Row & { raw: string }): MessageView => viewOf(fromRow(row), row.raw);

export function readMessage(store: Store, id: string, whole = true): MessageView | undefined {
  const query = `SELECT ${COLUMNS}, ${whole ? "raw" : BRIEF_RAW} AS raw FROM messages WHERE id = ?`;
  const row = store.first<Row & { raw: string }>(query, id);
  return row && view(row);
}

/** Newest first, down to `floor`, below which nothing can match. */
export function listMessages(store: Store, { status, cursor, limit }: ListQuery, floor: number): MessagePage {
  const range = store.first<{ first: number | null; last: number | null }>(
    "SELECT (SELECT min(seq) FROM messages) AS first, (SELECT max(seq) FROM messages) AS last",
  );
  const bottom = Math.max(floor, range?.first ?? 0);
  const before = cursor ?? (range?.last ?? 0) + 1;
  const indexed = status === "silent" || status === "skipped" || status === "dead";
  const from = indexed || !status ? bottom : Math.max(bottom, before - WINDOW);
  const filter = status === "unfinished" ? "ended_at IS NULL" : indexed ? `${INDEXED} AND status = ?4` : "status = ?4";
  const rows = store.all<Row & { raw: string }>(
    `SELECT ${COLUMNS}, ${BRIEF_RAW} AS raw FROM messages
     WHERE seq >= ?1 AND seq < ?2 ${status ? `AND ${filter}` : ""} ORDER BY seq DESC LIMIT ?3`,
    from,
    before,
    limit + 1,
    ...(status && status !== "unfinished" ? [status] : []),
  );
  const next = rows.length > limit ? rows[limit - 1]?.seq : from > bottom ? from : undefined;
  return { messages: rows.slice(0, limit).map(view), nextCursor: next === undefined ? null : String(next) };
}
