import { SECOND } from "../../lib/time.ts";
import type { Store } from "../../platform/store.ts";

/** 4,000 quota units a minute, a burst of 1,000 and one step stay under Gmail's 6,000. */
const MS_PER_UNIT = 15;
const BURST = 15 * SECOND;
/** A poll that finds nothing costs less than this, and is not worth a written row. */
const IDLE_UNITS = 10;

/** Rate-limits a mailbox to Gmail's quota. It stores the time at which the spent units are replenished. */
export class Pace {
  constructor(private readonly store: Store) {}

  /** The quota and Gmail's `Retry-After` allow no step before this. */
  pausedUntil(): number {
    return this.#paidAt() - BURST;
  }

  spend(units: number, retryAfterMs?: number): void {
    if (units < IDLE_UNITS && !retryAfterMs) return;
    const paidAt = Math.max(this.#paidAt(), Date.now()) + units * MS_PER_UNIT;
    this.store.set("quotaPaidAt", Math.max(paidAt, retryAfterMs ? Date.now() + retryAfterMs + BURST : 0));
  }

  #paidAt(): number {
    return this.store.get<number>("quotaPaidAt") ?? 0;
  }
}
