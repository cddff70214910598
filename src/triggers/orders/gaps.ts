import { Store } from "../../platform/store.ts";
import type { ObjectHost } from "../../platform/types.ts";
import type { GapsObject } from "../../types/orders.ts";

/** The end of the last time in which arrivals were not tested against the follow-ups. */
export class Gaps implements GapsObject {
  readonly #store: Store;

  constructor(host: ObjectHost) {
    this.#store = new Store(host.sql, [[]]);
  }

  note(until: number): void {
    this.#store.set("until", Math.max(until, this.lastEnd()));
  }

  lastEnd(): number {
    return this.#store.get<number>("until") ?? 0;
  }
}
