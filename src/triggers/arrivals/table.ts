import { insertRow } from "../../durable/backup.ts";
import { hasWords } from "../../lib/search.ts";
import { HOUR, iso } from "../../lib/time.ts";
import type { Store } from "../../platform/store.ts";
import type { ArrivalQuery, ArrivalRecord, MessageRef, Outcome, StoredArrival } from "../../types/arrivals.ts";
import { seqAt, timeOf } from "./seq.ts";

/** An arrival, or a counter that stands for arrivals that were not kept. */
interface Row {
  seq: number;
  trigger: string;
  at: number;
  outcome: Outcome;
  count: number | null;
  /** 0 when its payload was not kept. */
  bytes: number;
  event: string;
  title: string | null;
  reason: string | null;
  routing: string | null;
}

const PAGE_BYTES = 1_000_000;
/** The most rows that one page of a search reads. A page can therefore be empty and still have a next page. */
const SEARCH_WINDOW = 2000;
const PRUNE_BATCH = 2000;

const rowsWhere = (condition: string): string => `
  SELECT seq, trigger, at, outcome, NULL AS count, bytes, event, title, reason, routing FROM arrivals WHERE ${condition}
  UNION ALL SELECT seq, trigger, at, outcome, count, 0, '', NULL, reason, NULL FROM counters WHERE NOT kept AND ${condition}`;

/** The stored arrivals. Readers never see those older than `retentionMs`, even before they are deleted. */
export class ArrivalTable {
  constructor(
    private readonly store: Store,
    private readonly retentionMs: number,
  ) {}

  has(key: string, at: number): boolean {
    return !!this.store.first("SELECT 1 FROM arrivals WHERE seq >= ? AND key = ?", seqAt(at), key);
  }

  /** Arrivals and counters share one sequence, since both are listed by it. */
  lastSeq(): number {
    const lastOf = (table: string): number =>
      this.store.first<{ seq: number | null }>(`SELECT max(seq) AS seq FROM ${table}`)?.seq ?? 0;
    return Math.max(lastOf("arrivals"), lastOf("counters"));
  }

  add(seq: number, { key, trigger, at, outcome, event, title, reason, routing, kept }: ArrivalRecord): void {
    insertRow(this.store, "arrivals", {
      ...{ seq, key, trigger, at, outcome, event, title: title || null, reason: reason ?? null },
      ...{ bytes: kept?.bytes ?? 0, context: kept?.context ?? null, payload: kept?.payload ?? null },
      routing: routing ? JSON.stringify(routing) : null,
    });
  }

  /** A filtered arrival has no routing of its own, so that column can name the message that its replay made. */
  saveReplay(seq: number, replayedAs: MessageRef): void {
    const query = "UPDATE arrivals SET routing = ? WHERE seq = ? AND routing IS NULL";
    this.store.run(query, JSON.stringify({ replayedAs }), seq);
  }

  find(seq: number): StoredArrival | undefined {
    const row = this.store.first<Row>(rowsWhere("seq = ?1 AND seq >= ?2"), seq, this.#oldestSeq());
    return row && this.#view(row, true);
  }

  page(query: ArrivalQuery): { arrivals: StoredArrival[]; nextCursor: string | null } {
    const { trigger, outcome, since = 0, cursor, limit, withPayloads, words = [] } = query;
    const read = words.length > 0 ? SEARCH_WINDOW : limit + 1;
    const matches = "seq >= ?1 AND seq < ?2 AND trigger = coalesce(?3, trigger) AND outcome = coalesce(?4, outcome)";
    const scanned = this.store.all<Row>(
      `${rowsWhere(matches)} ORDER BY seq DESC LIMIT ?5`,
      Math.max(seqAt(since), this.#oldestSeq()),
      ...[cursor ?? Number.MAX_SAFE_INTEGER, trigger ?? null, outcome ?? null, read],
    );
    const found = scanned.filter(({ event, title, reason }) => hasWords([event, title, reason].join("\n"), words));
    let bytes = 0;
    const rows = found.slice(0, limit).filter((row, index) => {
      bytes += row.bytes;
      return !withPayloads || index === 0 || bytes <= PAGE_BYTES;
    });
    const arrivals = rows.map((row) => this.#view(row, withPayloads));
    const last = found.length > rows.length ? rows.at(-1) : scanned[read - 1];
    return { arrivals, nextCursor: last ? String(last.seq) : null };
  }

  /** Whether a counter that began earlier has taken an arrival since then. A page from that time does not list it. */
  hasCountedSince(trigger: string, time: number): boolean {
    const query = "SELECT 1 FROM counters WHERE trigger = ? AND seq BETWEEN ? AND ? AND at >= ? AND NOT kept";
    return !!this.store.first(query, trigger, seqAt(time - HOUR), seqAt(time), time);
  }

  firstExpiry(): number | undefined {
    const query = "SELECT seq FROM arrivals UNION ALL SELECT seq FROM counters ORDER BY seq LIMIT 1";
    const first = this.store.first<{ seq: number }>(query);
    return first && timeOf(first.seq) + 1 + this.retentionMs;
  }

  prune(): void {
    for (const table of ["arrivals", "counters"]) {
      const expired = `SELECT seq FROM ${table} WHERE seq < ? ORDER BY seq LIMIT ?`;
      this.store.run(`DELETE FROM ${table} WHERE seq IN (${expired})`, this.#oldestSeq(), PRUNE_BATCH);
    }
  }

  #view(
    { seq, trigger, at, event, title, outcome, reason, count, routing, bytes }: Row,
    withPayload = false,
  ): StoredArrival {
    const query = "SELECT context, payload FROM arrivals WHERE seq = ?";
    const kept = withPayload && bytes > 0 && this.store.first<{ context: string; payload: string | null }>(query, seq);
    return {
      id: String(seq),
      trigger,
      at: iso(at),
      event,
      title: title ?? undefined,
      outcome,
      reason: reason ?? undefined,
      count: count ?? undefined,
      ...JSON.parse(routing ?? "{}"),
      ...(bytes === 0 && { payloadOmitted: true }),
      ...(kept && { context: JSON.parse(kept.context), payloadJson: kept.payload ?? undefined }),
    };
  }

  #oldestSeq(): number {
    return seqAt(Date.now() - this.retentionMs);
  }
}
