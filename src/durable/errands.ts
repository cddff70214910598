import type { Config } from "../config/load.ts";
import type { Store } from "../platform/store.ts";
import type { Work } from "./alarm-loop.ts";
import { attempt } from "./attempt.ts";
import { Queue } from "./queue.ts";

/** Stored calls that are safe to repeat. Each lane's are made in order, and retried by the one policy. */
export class Errands<Errand> {
  readonly #queue: Queue<Errand>;

  /** The store needs `queueTable("errands")`. */
  constructor(
    private readonly config: Config,
    store: Store,
    private readonly run: (errand: Errand, signal: AbortSignal) => Promise<void>,
  ) {
    this.#queue = new Queue(store, "errands");
  }

  add(lane: string, errand: Errand, due?: number): void {
    this.#queue.push(lane, errand, due);
  }

  work(): Work[] {
    return this.#queue.work(async (queued) => {
      const { lane, tries, item } = queued;
      const { next } = await attempt(this.config, { subject: lane, tries, run: (signal) => this.run(item, signal) });
      this.#queue.settle(queued, next);
    });
  }
}
