import type { Config } from "../../config/load.ts";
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

/** The last of those that have come since a write, with the count of them all. */
type Unsaved = ArrivalRecord & { count: number };

interface Count {
  /** As it is in the table. */
  row: Row;
  savedAt: number;
  unsaved?: Unsaved;
}

/** The host drops an object that is idle for some seconds, and mostly keeps its isolate for far longer. */
const inIsolate = new WeakMap<Config, Map<string, Count>>();

/** Arrivals that are only counted. Between writes the count is in memory, so a restart can leave it too low. */
export class Counts {
  readonly #counts: Map<string, Count>;

  constructor(
    config: Config,
    private readonly store: Store,
    private readonly table: Table,
  ) {
    this.#counts = inIsolate.get(config) ?? new Map();
    inIsolate.set(config, this.#counts);
    // The object may have run in another isolate meanwhile.
    for (const [name, count] of this.#counts) count.row = this.#rowOf(name) ?? count.row;
  }

  add(record: ArrivalRecord): void {
    const { key, trigger, outcome, proof, count = 1 } = record;
    // A stranger's requests must not hide why the real sender's were refused.
    const name = `count:${trigger} ${outcome}${outcome === "refused" && proof === "held" ? " proven" : ""}`;
    const known = this.#counts.get(name) ?? this.#load(name);
    if ((known?.unsaved ?? known?.row)?.key === key) return;
    const unsaved = { ...record, event: "", kept: undefined, count: count + (known?.unsaved?.count ?? 0) };
    if (known) known.unsaved = unsaved;
    if (!known || isRested(known) || this.#isWorthSaving(known)) this.#save(name, known?.row, unsaved);
  }

  saveRested(): void {
    for (const [name, count] of this.#counts)
      if (count.unsaved && isRested(count)) this.#save(name, count.row, count.unsaved);
  }

  /** The row with what is not saved yet. */
  current(row: Row): Row {
    const count = row.count === null ? undefined : [...this.#counts.values()].find((each) => each.row.seq === row.seq);
    return count?.unsaved ? plus(row, count.unsaved) : row;
  }

  #rowOf(name: string): Row | undefined {
    return this.table.get(this.store.get<number>(name) ?? 0);
  }

  #load(name: string): Count | undefined {
    const row = this.#rowOf(name);
    return row && this.#counts.set(name, { row, savedAt: row.at }).get(name);
  }

  #isWorthSaving({ row, unsaved }: Count): boolean {
    if (unsaved?.outcome !== "filtered") return false;
    return (row.count ?? 0) + unsaved.count <= FILTERED_AT_ONCE / this.#counts.size || unsaved.count >= FILTERED_STEP;
  }

  #save(name: string, last: Row | undefined, unsaved: Unsaved): void {
    const goesOn = last && unsaved.at < timeOf(last.seq) + COUNT_SPAN;
    const row = goesOn ? plus(last, unsaved) : this.table.add(unsaved);
    if (goesOn) this.table.saveCount(row);
    else this.store.set(name, row.seq);
    this.#counts.set(name, { row, savedAt: Date.now() });
  }
}

const isRested = ({ savedAt }: Count): boolean => Date.now() >= savedAt + WRITE_EVERY;

function plus(row: Row, { key, at, reason, count }: Unsaved): Row {
  return { ...row, key, at, reason: reason ?? null, count: (row.count ?? 0) + count };
}
