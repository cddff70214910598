import { insertRow } from "../../durable/backup.ts";
import { iso } from "../../lib/time.ts";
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
  reason: string | null;
  routing: string | null;
}

const PAGE_BYTES = 1_000_000;
const PRUNE_BATCH = 2000;

const rowsWhere = (condition: string): string => `
  SELECT seq, trigger, at, outcome, NULL AS count, bytes, event, reason, routing FROM arrivals WHERE ${condition}
  UNION ALL SELECT seq, trigger, at, outcome, count, 0, '', reason, NULL FROM counters WHERE NOT kept AND ${condition}`;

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

  add(seq: number, { key, trigger, at, outcome, event, reason, routing, kept }: ArrivalRecord): void {
    insertRow(this.store, "arrivals", {
      ...{ seq, key, trigger, at, outcome, event, reason: reason ?? null },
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
    const { trigger, outcome, since = 0, cursor, limit, withPayloads } = query;
    const matches = "seq >= ?1 AND seq < ?2 AND trigger = coalesce(?3, trigger) AND outcome = coalesce(?4, outcome)";
    const found = this.store.all<Row>(
      `${rowsWhere(matches)} ORDER BY seq DESC LIMIT ?5`,
      Math.max(seqAt(since), this.#oldestSeq()),
      ...[cursor ?? Number.MAX_SAFE_INTEGER, trigger ?? null, outcome ?? null, limit + 1],
    );
    let bytes = 0;
    const rows = found.slice(0, limit).filter((row, index) => {
      bytes += row.bytes;
      return !withPayloads || index === 0 || bytes <= PAGE_BYTES;
    });
    const arrivals = rows.map((row) => this.#view(row, withPayloads));
    return { arrivals, nextCursor: (found.length > rows.length && arrivals.at(-1)?.id) || null };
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

  #view({ seq, trigger, at, event, outcome, reason, count, routing, bytes }: Row, withPayload = false): StoredArrival {
    const query = "SELECT context, payload FROM arrivals WHERE seq = ?";
    const kept = withPayload && bytes > 0 && this.store.first<{ context: string; payload: string | null }>(query, seq);
    return {
      id: String(seq),
      trigger,
      at: iso(at),
      event,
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
