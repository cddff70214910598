import { RouseError } from "../../lib/errors.ts";
import { SECOND } from "../../lib/time.ts";
import type { App } from "../../types/app.ts";
import type { ArrivalRecord } from "../../types/arrivals.ts";

/** Each may have 1 MB, and a call 32 MB. */
const BATCH = 25;
const FIRST_PAUSE = 50;

/** The longest that a record waits, and how long after a trip the next goes at once again. */
interface Patience {
  longestPause: number;
  quiet: number;
}
const PATIENT: Patience = { longestPause: 2 * SECOND, quiet: 5 * SECOND };
export const BRISK: Patience = { longestPause: FIRST_PAUSE, quiet: FIRST_PAUSE };

/**
 * Takes records to their object, and keeps no one waiting. The first goes at once. Those that follow wait for company,
 * longer each time, since an invocation has only 1,000 calls and a poll may need half of them for its messages.
 */
export class Courier {
  #waiting: ArrivalRecord[] = [];
  #leavesAt = 0;
  #pause = 0;

  constructor(private readonly patience: Patience = PATIENT) {}

  send(app: App, record: ArrivalRecord): void {
    const { longestPause, quiet } = this.patience;
    // A trip that is overdue belonged to a request that the host has ended.
    const isRested = Date.now() > this.#leavesAt + quiet;
    const hasTrip = this.#waiting.length > 0 && !isRested;
    const alike = record.count && this.#waiting.find((other) => other.count && areAlike(other, record));
    if (alike) Object.assign(alike, { ...record, count: (alike.count ?? 0) + (record.count ?? 0) });
    else this.#waiting.push(record);
    if (hasTrip) return;
    this.#pause = isRested ? 0 : Math.min(this.#pause * 2 || FIRST_PAUSE, longestPause);
    this.#leavesAt = Date.now() + this.#pause;
    app.platform.waitUntil(this.#travel(app));
  }

  async #travel(app: App): Promise<void> {
    await (this.#pause > 0 ? new Promise((resolve) => setTimeout(resolve, this.#pause)) : undefined);
    const records = this.#waiting.splice(0);
    try {
      while (records.length > 0) await app.object("arrivals").record(records.splice(0, BATCH));
    } catch (error) {
      app.log("error", `an arrival was not recorded: ${RouseError.from(error).message}`);
    }
  }
}

const areAlike = (one: ArrivalRecord, other: ArrivalRecord): boolean =>
  one.trigger === other.trigger && one.outcome === other.outcome && one.proof === other.proof;
