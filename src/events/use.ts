import { SECOND } from "../lib/time.ts";
import { reachesAny, type Used } from "../platform/meter.ts";
import type { App } from "../types/app.ts";

/** More than is left over after a message's last report, or from a tick that finds nothing to do. */
export const NOTABLE_USE: Used = { rowsWritten: 5, requests: 50, rowsRead: 2500, awakeMs: 20 * SECOND };
const LONG_WAIT = 3 * SECOND;

/** For the end of an alarm, after which an object may be forgotten. Less than is notable falls within the estimate's margin. */
export async function tellUse(app: App): Promise<void> {
  const { meter } = app.platform;
  if (!meter || !reachesAny(meter.read(), NOTABLE_USE)) return;
  const used = meter.take();
  await app
    .object("bus")
    .takeUse(used)
    .catch(() => meter.add(used));
}

/** For the end of a check, which is reckoned and not counted. Only a slow source takes much more than is reckoned. */
export async function tellLongWait(app: App): Promise<void> {
  const { meter } = app.platform;
  if (!meter || !reachesAny(meter.read(), { awakeMs: LONG_WAIT })) return;
  await app
    .object("bus")
    .takeUse({ awakeMs: meter.take().awakeMs })
    .catch(() => {});
}
