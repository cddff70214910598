import { setTimeout as sleep } from "node:timers/promises";
import { RouseError } from "../../lib/errors.ts";
import { MINUTE } from "../../lib/time.ts";

/** An entry that never finishes loading would otherwise keep the old version from coming back. */
export async function startDeadline(): Promise<never> {
  await sleep(MINUTE, undefined, { ref: false });
  throw new RouseError("slow_start", "the Worker did not start within a minute");
}
