import type { Config } from "../config/load.ts";
import type { Work } from "../durable/alarm-loop.ts";
import { attempt } from "../durable/attempt.ts";
import type { Queued } from "../durable/queue.ts";
import { Queue } from "../durable/queue.ts";
import type { Store } from "../platform/store.ts";
import type { BusEvent } from "../types/event.ts";
import type { Problem } from "../types/problem.ts";
import type { Log } from "./log.ts";

/** An event trigger, or a handler in the owner's code. */
export interface Subscriber {
  /** Names its lane, and the subject of its problems. */
  id: string;
  /** The owner's code could crash the object. So each attempt is stored first, and a crash counts as a failure. */
  mayCrash?: boolean;
  wants(event: BusEvent): boolean;
  /** `chain` ends with this subscriber. */
  take(event: BusEvent, chain: string[]): Promise<unknown>;
}

interface Offer {
  event: BusEvent;
  chain: string[];
}

/** Several triggers on `*` would otherwise fire in every order there is. */
const MAX_CHAIN = 4;

/** Hands the log's events to subscribers. Each has a lane of its own, so a failing one stops no other. */
export class Subscribers {
  readonly #queue: Queue<Offer>;

  /** `onTried` is called for each success, and for each failure that is a problem. */
  constructor(
    private readonly config: Config,
    store: Store,
    log: Log,
    private readonly all: () => Subscriber[],
    private readonly onTried: (subject: string, problem?: Problem) => void,
  ) {
    this.#queue = new Queue(store, "queue");
    log.onEvent((event, { chain = [] }) => this.#offer(event, chain));
  }

  work(): Work[] {
    return this.#queue.work((queued) => this.#hand(queued));
  }

  #offer(event: BusEvent, chain: string[]): void {
    if (chain.length >= MAX_CHAIN) return;
    for (const { id, wants } of this.all()) {
      if (!chain.includes(id) && wants(event)) this.#queue.push(id, { event, chain: [...chain, id] });
    }
  }

  async #hand(queued: Queued<Offer>): Promise<void> {
    const { lane, tries, item } = queued;
    // If a deploy removed the subscriber, its events are dropped silently.
    const subscriber = this.all().find(({ id }) => id === lane);
    const outcome = await attempt(this.config, {
      subject: lane,
      tries,
      begin: (started) => subscriber?.mayCrash && this.#queue.save(queued, started),
      run: async () => subscriber?.take(item.event, item.chain),
    });
    this.#queue.settle(queued, outcome.next);
    if (outcome.ok) this.onTried(lane);
    else if (outcome.problem) this.onTried(lane, { ...outcome.problem, chain: item.chain });
  }
}
