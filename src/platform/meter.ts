/** What Cloudflare bills. */
export type BilledUsage = Partial<
  Record<"workerRequests" | "requests" | "rowsWritten" | "rowsRead" | "awakeMs" | "kvReads" | "kvWrites", number>
>;

const entriesOf = (used: BilledUsage): [keyof BilledUsage, number][] =>
  Object.entries(used) as [keyof BilledUsage, number][];

export function sumOf(...counts: BilledUsage[]): BilledUsage {
  const sum: BilledUsage = {};
  for (const [name, count] of counts.flatMap(entriesOf)) sum[name] = (sum[name] ?? 0) + count;
  return sum;
}

export const times = (used: BilledUsage, factor: number): BilledUsage =>
  Object.fromEntries(entriesOf(used).map(([name, count]) => [name, count * factor]));

export const reachesAny = (used: BilledUsage, marks: BilledUsage): boolean =>
  entriesOf(marks).some(([name, mark]) => (used[name] ?? 0) >= mark);

/**
 * The usage that an object or Worker has not yet passed on. Storing it would cost rows, so counts travel with existing
 * calls: back to the caller in each response, and forward in each call to a session or the bus.
 */
export class Meter {
  #used: BilledUsage = {};
  #underWay = 0;
  #awakeSince = 0;

  add(used: BilledUsage = {}): void {
    for (const [name, count] of entriesOf(used)) this.#used[name] = (this.#used[name] ?? 0) + count;
  }

  read(): BilledUsage {
    this.#countAwake();
    return { ...this.#used };
  }

  /** Returns the counts and resets them. */
  take(): BilledUsage {
    const used = this.read();
    this.#used = {};
    return used;
  }

  /** Counts a request to an object. Those that overlap share their time awake. */
  async request<Result>(work: () => Result): Promise<Awaited<Result>> {
    this.add({ requests: 1 });
    this.#countAwake();
    this.#underWay++;
    try {
      return await work();
    } finally {
      this.#countAwake();
      this.#underWay--;
    }
  }

  #countAwake(): void {
    if (this.#underWay > 0) this.add({ awakeMs: Date.now() - this.#awakeSince });
    this.#awakeSince = Date.now();
  }
}
