import { SECOND } from "../../lib/time.ts";
import { addressOf, type ObjectClass } from "../classes.ts";
import { type BilledUsage, type Meter, reachesAny } from "../meter.ts";
import type { KeyValueStore, Platform } from "../types.ts";

// Thresholds for reporting billed usage to the bus, which keeps the daily sum. Smaller amounts fall within the
// estimate's margin.

/** More than remains after a message's last report, or than an idle tick uses. */
export const NOTABLE: BilledUsage = { rowsWritten: 5, requests: 50, rowsRead: 2500, awakeMs: 20 * SECOND };
/** For the Worker: a quarter of a percent of a Free quota. */
export const LARGE: BilledUsage = {
  workerRequests: 250,
  requests: 250,
  rowsWritten: 250,
  rowsRead: 12_500,
  awakeMs: 250_000,
};
const LONG_WAIT = 3 * SECOND;

const BUS = addressOf("bus", "main");

export const isBus = (className: ObjectClass, name: string): boolean => className === BUS[0] && name === BUS[1];

export async function reportUsage(platform: Platform, meter: Meter, least: BilledUsage): Promise<void> {
  if (reachesAny(meter.read(), least)) await platform.call(...BUS, "takeUse", [meter.take()]).catch(() => {});
}

/** After an alarm the object may be evicted, and its counts with it. */
export async function reportUsageAfterAlarm(className: ObjectClass, platform: Platform, meter: Meter): Promise<void> {
  if (className === "Scheduler") return;
  if (className !== "Mailbox") return reportUsage(platform, meter, NOTABLE);
  // Checks are estimated from the config. Only a slow source takes much more than that.
  if (!reachesAny(meter.read(), { awakeMs: LONG_WAIT })) return;
  await platform.call(...BUS, "takeUse", [{ awakeMs: meter.take().awakeMs }]).catch(() => {});
}

/** The write that follows a cache miss is counted in advance, so that it is reported with its message. */
export const countedKv = (kv: KeyValueStore, meter: Meter): KeyValueStore => ({
  async get(key) {
    const value = await kv.get(key);
    meter.add({ kvReads: 1, kvWrites: value === null ? 1 : 0 });
    return value;
  },
  put: (key, value, options) => kv.put(key, value, options),
});
