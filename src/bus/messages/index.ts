import { RouseError } from "../../lib/errors.ts";
import { wordsOf } from "../../lib/search.ts";
import { clip } from "../../lib/text.ts";
import { iso } from "../../lib/time.ts";
import type { Store } from "../../platform/store.ts";
import type { SqlValue } from "../../platform/types.ts";
import type { IndexEntry } from "../../types/event.ts";
import type { MessagePage, MessageSummary, Status } from "../../types/message.ts";
import { ENDED, isOwnPost, isUnfinished } from "../../types/message.ts";
import type { MessageQuery } from "../../types/objects.ts";

const PREVIEW = 200;
const PRUNE_BATCH = 2000;
const IN_LIST = "IN (SELECT value FROM json_each(?))";

interface Row {
  place: number;
  entry: IndexEntry;
}

/** Every message of every session, as its session last reported it. The sessions are the source of truth. */
export class MessageIndex {
  constructor(private readonly store: Store) {}

  update(entries: IndexEntry[]): void {
    if (entries.length === 0) return;
    const counts = (status?: Status): number => Number(status !== undefined && isUnfinished(status));
    // Seeded from the clock, so that positions keep rising after the table has been empty.
    let place = Math.max(this.lastPlace(), Date.now());
    let unfinished = this.countUnfinished();
    for (const entry of entries) {
      const { id, chatId, status, trigger, timestamp } = entry.summary;
      const known = this.store.first<{ status: Status }>(
        "SELECT status FROM messages WHERE (id, session) = (?, ?)",
        id,
        chatId,
      );
      if (!isOwnPost(trigger)) unfinished += counts(status) - counts(known?.status);
      this.store.run(
        `INSERT INTO messages VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)
         ON CONFLICT (id, session) DO UPDATE SET status = ?4, ended_at = ?7, words = ?8, entry = ?9 WHERE entry != ?9`,
        ...[
          ++place,
          id,
          chatId,
          status,
          trigger,
          timestamp,
          entry.endedAt,
          wordsOf(entry.summary),
          JSON.stringify(entry),
        ],
      );
    }
    this.store.set("unfinished", unfinished);
  }

  /** Newest first, by arrival. */
  page({ statuses, cursor, limit, isLong, ...search }: MessageQuery): MessagePage<MessageSummary> {
    const tests = [...testsFor(search), ...(cursor ? [after(cursor)] : [])];
    const condition = ["status = ?", ...tests.map(([test]) => test)].join(" AND ");
    const values = tests.flatMap(([, ...values]) => values);
    // One query for each status, since the index is in order only within one.
    const found = statuses
      .flatMap((status) =>
        this.#select(`${condition} ORDER BY arrived_at DESC, place DESC LIMIT ?`, status, ...values, limit + 1),
      )
      .sort((a, b) => b.entry.summary.timestamp.localeCompare(a.entry.summary.timestamp) || b.place - a.place);
    const page = found.slice(0, limit);
    const last = found.length > limit ? page.at(-1) : undefined;
    return {
      messages: page.map(({ entry: { summary } }) =>
        isLong ? summary : { ...summary, text: clip(summary.text, PREVIEW) },
      ),
      nextCursor: last ? `${last.place}:${last.entry.summary.timestamp}` : null,
    };
  }

  get(session: string, id: string): IndexEntry | undefined {
    return this.#select("(id, session) = (?, ?)", id, session)[0]?.entry;
  }

  dead(limit: number): IndexEntry[] {
    return this.#select("status = 'dead' ORDER BY arrived_at DESC LIMIT ?", limit).map(({ entry }) => entry);
  }

  has(status: Status): boolean {
    return this.store.first("SELECT 1 FROM messages WHERE status = ? LIMIT 1", status) !== undefined;
  }

  /** A stored counter, since counting would read a row per message at each dashboard refresh. */
  countUnfinished(): number {
    return this.store.get<number>("unfinished") ?? 0;
  }

  /** By id, the sessions that have a message in one of these states. */
  sessionsIn(statuses: Status[], after: string, limit: number): string[] {
    const condition = `status ${IN_LIST} AND session > ? GROUP BY session ORDER BY session LIMIT ?`;
    return this.#sessions(condition, JSON.stringify(statuses), after, limit);
  }

  /** The sessions that have a message of this id, newest first. */
  sessionsWith(id: string, limit: number): string[] {
    return this.#sessions("id = ? ORDER BY place DESC LIMIT ?", id, limit);
  }

  lastPlace(): number {
    return this.store.first<{ place: number | null }>("SELECT max(place) AS place FROM messages")?.place ?? 0;
  }

  prune(cutoff: number): void {
    const expired = `SELECT place FROM messages WHERE status ${IN_LIST} AND arrived_at < ? AND ended_at < ? LIMIT ?`;
    this.store.run(
      `DELETE FROM messages WHERE place IN (${expired})`,
      JSON.stringify(ENDED),
      iso(cutoff),
      cutoff,
      PRUNE_BATCH,
    );
  }

  #sessions(condition: string, ...values: SqlValue[]): string[] {
    const rows = this.store.all<{ session: string }>(`SELECT session FROM messages WHERE ${condition}`, ...values);
    return rows.map(({ session }) => session);
  }

  #select(condition: string, ...values: SqlValue[]): Row[] {
    return this.store
      .all<{ place: number; entry: string }>(`SELECT place, entry FROM messages WHERE ${condition}`, ...values)
      .map(({ place, entry }) => ({ place, entry: JSON.parse(entry) }));
  }
}

type Test = [string, ...SqlValue[]];

function testsFor({ words = [], trigger, since }: Pick<MessageQuery, "words" | "trigger" | "since">): Test[] {
  const tests = words.map((word): Test => ["instr(words, ?) > 0", word]);
  // Cloudflare refuses a pattern of more than 50 bytes, which a trigger's key can have.
  if (trigger) tests.push([`"trigger" ${trigger.includes("*") ? "GLOB" : "="} ?`, trigger]);
  if (since) tests.push(["arrived_at >= ?", since]);
  return tests;
}

function after(cursor: string): Test {
  const [, place, arrivedAt = ""] = /^(\d{1,15}):(.*)$/.exec(cursor) ?? [];
  if (!place) throw new RouseError("bad_request", "cursor is not one that a page has given", { status: 400 });
  return ["(arrived_at, place) < (?, ?)", arrivedAt, Number(place)];
}
