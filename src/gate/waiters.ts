import type { Store } from "../platform/store.ts";
import type { SqlValue } from "../platform/types.ts";
import type { Ticket } from "../types/gate.ts";

type Who = Pick<Ticket, "isUrgent" | "isCounted">;

/** In priority order. The budget treats all callers of one rank alike. */
export const RANKS: Who[] = [
  { isUrgent: true, isCounted: true },
  { isUrgent: true, isCounted: false },
  { isUrgent: false, isCounted: true },
  { isUrgent: false, isCounted: false },
];

export const rankOf = ({ isUrgent, isCounted }: Who): number => (isUrgent ? 0 : 2) + (isCounted ? 0 : 1);

/** The callers that sleep until the gate wakes them. */
export class Waiters {
  constructor(private readonly store: Store) {}

  /** `isNotified` means that the caller knows of the problem that blocks it. Repeating a call writes nothing. */
  add(ticket: Ticket, isNotified: boolean): void {
    this.store.run(
      `INSERT INTO waiters VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE SET rank = ?2, since = ?3, is_told = ?5
       WHERE (rank, since, is_told) != (?2, ?3, ?5)`,
      ticket.caller,
      rankOf(ticket),
      ticket.since,
      ticket.hasFailed ? Date.now() : 0,
      Number(isNotified),
    );
  }

  remove(caller: string): void {
    this.store.run("DELETE FROM waiters WHERE caller = ?", caller);
  }

  has(caller: string): boolean {
    return this.#select("caller = ?", caller).length > 0;
  }

  isEmpty(): boolean {
    return this.#select("1 LIMIT 1").length === 0;
  }

  oldest(rank: number, limit: number, before = Number.MAX_SAFE_INTEGER): string[] {
    return this.#select("rank = ? AND since < ? ORDER BY since LIMIT ?", rank, before, limit);
  }

  /** The caller in these ranks that tried least recently, or never. */
  nextToTry(ranks: number[]): string | undefined {
    return this.#select(`rank IN (${ranks.join()}) ORDER BY tried_at, rank, since LIMIT 1`)[0];
  }

  unnotified(rank: number, limit: number): string[] {
    const query = "SELECT caller FROM waiters INDEXED BY untold WHERE is_told = 0 AND rank = ? LIMIT ?";
    return this.store.all<{ caller: string }>(query, rank, limit).map(({ caller }) => caller);
  }

  markNotified(caller: string): void {
    this.store.run("UPDATE waiters SET is_told = 1 WHERE caller = ?", caller);
  }

  /** For a caller that was woken and did not come. */
  sendToBack(caller: string): void {
    this.store.run("UPDATE waiters SET since = ?1, tried_at = ?1 WHERE caller = ?2", Date.now(), caller);
  }

  #select(condition: string, ...values: SqlValue[]): string[] {
    const rows = this.store.all<{ caller: string }>(`SELECT caller FROM waiters WHERE ${condition}`, ...values);
    return rows.map(({ caller }) => caller);
  }
}
