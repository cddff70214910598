import type { Work } from "../../durable/alarm-loop.ts";
import { Backoff } from "../../durable/backoff.ts";
import { Queue, queueTable } from "../../durable/queue.ts";
import { RouseError } from "../../lib/errors.ts";
import type { Store } from "../../platform/store.ts";
import type { Arrival } from "../kind.ts";

export const BACKLOG_V1 = [queueTable("backlog")];

const LANE = "admit";
const BATCH = 125;
/** One call to the session and one to the arrivals object, each with a possible retry. */
const CALLS_EACH = 4;
const FULL = 500;

/** Arrivals that a poller has not yet passed to a session. A crash repeats one, which is dropped as a duplicate. */
export class Backlog {
  readonly #queue: Queue<Arrival>;
  readonly #backoff: Backoff;
  #passing: Promise<void> | undefined;

  /** `onChange` is called when admitting fails, and when it works again. */
  constructor(
    store: Store,
    private readonly admit: (arrival: Arrival) => Promise<unknown>,
    private readonly onChange: (error?: RouseError) => void,
  ) {
    this.#queue = new Queue(store, "backlog");
    this.#backoff = new Backoff(store, "retry");
  }

  add(arrivals: Arrival[]): void {
    for (const arrival of arrivals) this.#queue.push(LANE, arrival);
  }

  isFull(): boolean {
    const head = this.#queue.head(LANE);
    return head !== undefined && this.#queue.length(head) >= FULL;
  }

  isStuck(): boolean {
    return this.#backoff.due() !== undefined;
  }

  work(): Work | undefined {
    if (!this.#queue.head(LANE)) return undefined;
    return { lane: LANE, due: this.#backoff.due() ?? 0, calls: BATCH * CALLS_EACH, run: () => this.pass() };
  }

  /** Admits a batch, or joins the one that is under way. */
  pass(): Promise<void> {
    this.#passing ??= this.#passBatch().finally(() => {
      this.#passing = undefined;
    });
    return this.#passing;
  }

  async #passBatch(): Promise<void> {
    try {
      for (let left = BATCH, head = this.#queue.head(LANE); head && left > 0; left--, head = this.#queue.head(LANE)) {
        await this.admit(head.item);
        this.#queue.remove(LANE, head.place);
      }
      if (!this.isStuck()) return;
      this.#backoff.clear();
      this.onChange();
    } catch (thrown) {
      const error = RouseError.from(thrown);
      this.#backoff.failed(error);
      this.onChange(error);
    }
  }
}
