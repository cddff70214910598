import { SECOND } from "../../lib/time.ts";
import { withTimeout } from "../../lib/timeout.ts";
import type { App } from "../../types/app.ts";
import type { Check } from "../../types/doctor.ts";

const TIMEOUT = 5 * SECOND;

/** A failed check for each open problem. If the bus is down there are none, and the check of the pause fails. */
export async function openProblems(app: App): Promise<Check[]> {
  const health = await withTimeout(TIMEOUT, () => app.object("bus").health()).catch(() => undefined);
  return (health?.problems ?? []).map(({ subject, cause, fix }) => ({ subject, ok: false, cause, fix }));
}
