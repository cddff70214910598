import { REPORTER_V1 } from "../../events/reporter.ts";
import { iso } from "../../lib/time.ts";
import type { Store } from "../../platform/store.ts";
import type { ArrivalQuery, ArrivalRecord, MessageRef, Outcome, StoredArrival } from "../../types/arrivals.ts";

// There is no index, since each would cost a written row for every arrival. The long columns come last, so that a
// scan does not load them.
export const ARRIVAL_MIGRATIONS = [
  [
    ...REPORTER_V1,
    `CREATE TABLE arrivals (
      seq INTEGER PRIMARY KEY, key TEXT NOT NULL, trigger TEXT NOT NULL, at INTEGER NOT NULL, outcome TEXT NOT NULL,
      count INTEGER, bytes INTEGER NOT NULL, event TEXT NOT NULL, reason TEXT, routing TEXT, context TEXT, payload TEXT
    )`,
  ],
];

export interface Row {
  seq: number;
  key: string;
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

const COLUMNS = "seq, key, trigger, at, outcome, count, bytes, event, reason, routing";
const PAGE_BYTES = 1_000_000;
const PRUNE_BATCH = 2000;
const PLACES_PER_MS = 100;

/** An arrival's number follows from its time, so the table's key also finds a span of time. */
const seqAt = (time: number): number => time * PLACES_PER_MS;
export const timeOf = (seq: number): number => Math.floor(seq / PLACES_PER_MS);

/** The stored arrivals. Those older than `keptMs` are gone to a reader, whether or not they are deleted yet. */
export class Table {
  constructor(
    private readonly store: Store,
    private readonly keptMs: number,
  ) {}

  has({ key, at }: ArrivalRecord): boolean {
    return Boolean(this.store.first("SELECT 1 FROM arrivals WHERE seq >= ? AND key = ?", seqAt(at), key));
  }

  add({ key, trigger, at, outcome, count, event, reason, routing, kept }: ArrivalRecord): Row {
    const last = this.store.first<{ seq: number | null }>("SELECT max(seq) AS seq FROM arrivals")?.seq ?? 0;
    const row: Row = {
      ...{ seq: Math.max(seqAt(at), last + 1), key, trigger, at, outcome, count: count ?? null },
      ...{ bytes: kept?.bytes ?? 0, event, reason: reason ?? null, routing: routing ? JSON.stringify(routing) : null },
    };
    const values = [...Object.values(row), kept?.context ?? null, kept?.payload ?? null];
    this.store.run(
      `INSERT INTO arrivals (${Object.keys(row)}, context, payload) VALUES (${values.map(() => "?")})`,
      ...values,
    );
    return row;
  }

  /** A filtered arrival has no routing of its own, so that column can name the message that its replay made. */
  saveReplay(seq: number, replayedAs: MessageRef): void {
    const query = "UPDATE arrivals SET routing = ? WHERE seq = ? AND routing IS NULL";
    this.store.run(query, JSON.stringify({ replayedAs }), seq);
  }

  saveCount({ seq, key, at, count, reason }: Row): void {
    this.store.run(
      "UPDATE arrivals SET key = ?, at = ?, count = ?, reason = ? WHERE seq = ?",
      key,
      at,
      count,
      reason,
      seq,
    );
  }

  get(seq: number): Row | undefined {
    return this.store.first(`SELECT ${COLUMNS} FROM arrivals WHERE seq = ? AND seq >= ?`, seq, this.#floor());
  }

  page({ trigger, outcome, since = 0, cursor, limit, withPayloads }: ArrivalQuery): { rows: Row[]; hasMore: boolean } {
    const found = this.store.all<Row>(
      `SELECT ${COLUMNS} FROM arrivals WHERE seq >= ? AND seq < ?
       AND trigger = coalesce(?, trigger) AND outcome = coalesce(?, outcome) ORDER BY seq DESC LIMIT ?`,
      Math.max(seqAt(since), this.#floor()),
      ...[cursor ?? Number.MAX_SAFE_INTEGER, trigger ?? null, outcome ?? null, limit + 1],
    );
    let bytes = 0;
    const rows = found.slice(0, limit).filter((row, index) => {
      bytes += row.bytes;
      return !withPayloads || index === 0 || bytes <= PAGE_BYTES;
    });
    return { rows, hasMore: found.length > rows.length };
  }

  /** Those after the number `seq`, and from `time` on. Oldest first. */
  after(seq: number, time: number): Row[] {
    return this.store.all(
      `SELECT ${COLUMNS} FROM arrivals WHERE seq >= ? ORDER BY seq`,
      Math.max(seq + 1, seqAt(time)),
    );
  }

  view({ seq, trigger, at, event, outcome, reason, count, routing, bytes }: Row, withPayload = false): StoredArrival {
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

  lastAccepted(trigger: string, after: number): number | undefined {
    const query =
      "SELECT at FROM arrivals WHERE seq >= ? AND trigger = ? AND outcome = 'accepted' ORDER BY seq DESC LIMIT 1";
    return this.store.first<{ at: number }>(query, seqAt(after), trigger)?.at;
  }

  /** When the oldest is no longer kept. */
  firstExpiry(): number | undefined {
    const first = this.store.first<{ seq: number }>("SELECT seq FROM arrivals ORDER BY seq LIMIT 1");
    return first && timeOf(first.seq) + 1 + this.keptMs;
  }

  /** Deletes a batch of those that have expired, and gives them. */
  prune(): Pick<Row, "trigger" | "outcome" | "bytes">[] {
    const query = "SELECT seq, trigger, outcome, bytes FROM arrivals WHERE seq < ? ORDER BY seq LIMIT ?";
    const rows = this.store.all<Row>(query, this.#floor(), PRUNE_BATCH);
    this.store.run("DELETE FROM arrivals WHERE seq <= ?", rows.at(-1)?.seq ?? 0);
    return rows;
  }

  #floor(): number {
    return seqAt(Date.now() - this.keptMs);
  }
}
