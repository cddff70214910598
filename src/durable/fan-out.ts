import { SECOND } from "../lib/time.ts";
import { withTimeout } from "../lib/timeout.ts";
import type { Store } from "../platform/store.ts";
import type { Work } from "./alarm-loop.ts";
import { Backoff } from "./backoff.ts";

const BATCH = 200;
const TIMEOUT = 10 * SECOND;

interface Cursor {
  /** Identifies the round, so that a restarted fan-out ignores the old round's results. */
  round?: string;
  /** The last id that has been called. Unset once the list has been gone through. */
  after?: string;
  missed: string[];
}

interface Targets {
  /** In the order of their ids. */
  page(after: string, limit: number): string[];
  call(id: string): Promise<unknown>;
}

export const startFanOut = (store: Store, key: string): void =>
  store.set(key, { round: crypto.randomUUID(), after: "", missed: [] } satisfies Cursor);

/** Calls each object of a long list, a batch at a time. Those that fail are called again at the end. */
export class FanOut {
  readonly #backoff: Backoff;
  #running: Promise<void> | undefined;

  constructor(
    private readonly store: Store,
    private readonly key: string,
    private readonly targets: Targets,
  ) {
    this.#backoff = new Backoff(store, `${key}Retry`);
  }

  start(): void {
    startFanOut(this.store, this.key);
    this.#backoff.clear();
  }

  isDone(): boolean {
    return this.#cursor() === undefined;
  }

  work(): Work | undefined {
    const run = (): Promise<void> => this.callBatch();
    return this.isDone() ? undefined : { lane: this.key, due: this.#backoff.due() ?? 0, calls: 2 * BATCH, run };
  }

  /** Calls the next batch, or joins the one that is under way. */
  callBatch(): Promise<void> {
    this.#running ??= this.#callBatch().finally(() => {
      this.#running = undefined;
    });
    return this.#running;
  }

  #cursor(): Cursor | undefined {
    return this.store.get(this.key);
  }

  async #callBatch(): Promise<void> {
    const cursor = this.#cursor();
    if (!cursor) return;
    const { round, after, missed } = cursor;
    const batch = after === undefined ? missed.splice(0, BATCH) : this.targets.page(after, BATCH);
    const outcomes = await Promise.allSettled(batch.map((id) => withTimeout(TIMEOUT, () => this.targets.call(id))));
    if (this.#cursor()?.round !== round) return;

    const failed = batch.filter((_, index) => outcomes[index]?.status === "rejected");
    const next = { round, after: after === undefined ? undefined : batch[BATCH - 1], missed: [...missed, ...failed] };
    this.store.set(this.key, next.after !== undefined || next.missed.length > 0 ? next : undefined);
    if (failed.length > 0 && after === undefined) this.#backoff.failed();
    else this.#backoff.clear();
  }
}
