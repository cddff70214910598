import { HOUR, MINUTE } from "../../lib/time.ts";
import type { Store } from "../../platform/store.ts";
import type { ArrivalRecord } from "../../types/arrivals.ts";
import type { Row, Table } from "./table.ts";
import { timeOf } from "./table.ts";

/** How long one row goes on counting. */
export const COUNT_SPAN = HOUR;
const WRITE_EVERY = 10 * MINUTE;
/** Filtered ones had valid proof, so so many in a span are each written, and then one in `FILTERED_STEP`. */
const FILTERED_AT_ONCE = 60;
const FILTERED_STEP = 50;

interface Count {
  /** As it is now, which may be ahead of the table. */
  row: Row & { count: number };
  unsaved: number;
  savedAt: number;
}

/** Arrivals that are only counted. Between writes the count is in memory, so a restart can leave it too low. */
export class Counts {
  readonly #counts = new Map<string, Count>();

  constructor(
    private readonly store: Store,
    private readonly table: Table,
  ) {}

  add(record: ArrivalRecord): void {
    const { key, trigger, outcome, proof, at, reason = null, count = 1 } = record;
    // A stranger's requests must not hide why the real sender's were refused.
    const name = `count:${trigger} ${outcome}${outcome === "refused" && proof === "held" ? " proven" : ""}`;
    const known = this.#counts.get(name) ?? this.#load(name);
    if (known?.row.key === key) return;
    const mayWrite = !known || isRested(known) || outcome === "filtered";
    if (!known || (mayWrite && at >= timeOf(known.row.seq) + COUNT_SPAN)) {
      // What the last row has not saved moves to the new one, which makes it one write.
      this.store.set(
        name,
        this.table.add({ ...record, event: "", kept: undefined, count: count + (known?.unsaved ?? 0) }),
      );
      this.#counts.delete(name);
      return;
    }
    known.row = { ...known.row, key, at, reason, count: known.row.count + count };
    known.unsaved += count;
    const isWorthIt = known.row.count <= FILTERED_AT_ONCE / this.#counts.size || known.unsaved >= FILTERED_STEP;
    if (isRested(known) || (outcome === "filtered" && isWorthIt)) this.#save(known);
  }

  saveRested(): void {
    for (const count of this.#counts.values()) if (count.unsaved > 0 && isRested(count)) this.#save(count);
  }

  /** The row with what is not saved of it. */
  current(row: Row): Row {
    if (row.count === null) return row;
    return [...this.#counts.values()].find((count) => count.row.seq === row.seq)?.row ?? row;
  }

  #load(name: string): Count | undefined {
    const row = this.table.get(this.store.get<number>(name) ?? 0);
    if (!row) return undefined;
    const count = { row: { ...row, count: row.count ?? 0 }, unsaved: 0, savedAt: row.at };
    this.#counts.set(name, count);
    return count;
  }

  #save(count: Count): void {
    this.table.saveCount(count.row);
    Object.assign(count, { unsaved: 0, savedAt: Date.now() });
  }
}

const isRested = ({ savedAt }: Count): boolean => Date.now() >= savedAt + WRITE_EVERY;
