/** What Cloudflare bills. Each may be left out, since a count can come from an older Rouse. */
export type Used = Partial<
  Record<"workerRequests" | "requests" | "rowsWritten" | "rowsRead" | "awakeMs" | "kvReads" | "kvWrites", number>
>;

const entriesOf = (used: Used): [keyof Used, number][] => Object.entries(used) as [keyof Used, number][];

export function sumOf(...counts: Used[]): Used {
  const sum: Used = {};
  for (const [name, count] of counts.flatMap(entriesOf)) sum[name] = (sum[name] ?? 0) + count;
  return sum;
}

export const times = (used: Used, factor: number): Used =>
  Object.fromEntries(entriesOf(used).map(([name, count]) => [name, count * factor]));

export const reachesAny = (used: Used, marks: Used): boolean =>
  entriesOf(marks).some(([name, mark]) => (used[name] ?? 0) >= mark);

/**
 * What an object or a Worker has used, and not yet passed on. Storing that would cost rows, so counts travel with calls
 * that are made anyway: back to the caller with each answer, on to a session with each message, and to the bus with a report.
 */
export class Meter {
  #used: Used = {};
  #underWay = 0;
  #awakeSince = 0;

  add(used: Used = {}): void {
    for (const [name, count] of entriesOf(used)) this.#used[name] = (this.#used[name] ?? 0) + count;
  }

  read(): Used {
    this.#countAwake();
    return { ...this.#used };
  }

  /** Starts again from nothing. */
  take(): Used {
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
