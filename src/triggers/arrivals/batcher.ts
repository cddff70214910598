import { RouseError } from "../../lib/errors.ts";
import { SECOND } from "../../lib/time.ts";
import type { App } from "../../types/app.ts";
import type { ArrivalRecord } from "../../types/arrivals.ts";

const MIN_DELAY = 50;
/** Well within the time that a host gives `waitUntil` before a planned restart. */
export const MAX_DELAY = SECOND;
const IDLE_AFTER = 5 * SECOND;
/** A batch with this many characters of payloads is sent early, which bounds memory and the size of a call. */
const MAX_SIZE = 4_000_000;

/**
 * Sends records to the arrivals object in the background. The first goes at once. Later arrivals are batched, with a
 * delay that doubles, so that a burst costs few calls and commits.
 */
export class ArrivalBatcher {
  #batch: ArrivalRecord[] = [];
  #size = 0;
  #delay = 0;
  #sendAt = 0;

  add(app: App, record: ArrivalRecord): void {
    // An overdue batch was scheduled by a request that the host has ended, so it is scheduled again.
    const isIdle = Date.now() > this.#sendAt + IDLE_AFTER;
    const isScheduled = this.#batch.length > 0 && !isIdle;
    this.#batch.push(record);
    this.#size += (record.kept?.context.length ?? 0) + (record.kept?.payload?.length ?? 0);
    if (this.#size >= MAX_SIZE) app.platform.waitUntil(this.#send(app));
    else if (!isScheduled) {
      this.#delay = isIdle ? 0 : Math.min(this.#delay * 2 || MIN_DELAY, MAX_DELAY);
      this.#sendAt = Date.now() + this.#delay;
      app.platform.waitUntil(new Promise((resolve) => setTimeout(resolve, this.#delay)).then(() => this.#send(app)));
    }
  }

  async #send(app: App): Promise<void> {
    const records = this.#batch.splice(0);
    this.#size = 0;
    try {
      if (records.length > 0) await app.object("arrivals").record(records);
    } catch (error) {
      app.log("error", `an arrival was not recorded: ${RouseError.from(error).message}`);
    }
  }
}
