import { setTimeout as sleep } from "node:timers/promises";
import { RouseError } from "../../lib/errors.ts";
import { MINUTE, SECOND } from "../../lib/time.ts";
import { print } from "../output.ts";

/** Shorter waits are not worth a line. */
const SLOW = 5 * SECOND;

/** Repeats an attempt while it fails for a reason that passes. After `limitMs`, it throws the last failure. */
export async function retry<Result>(
  awaited: string,
  attempt: () => Promise<Result>,
  passes: (error: RouseError) => boolean,
  limitMs: number = 5 * MINUTE,
): Promise<Result> {
  const startedAt = Date.now();
  let hasTold = false;
  for (let pause = SECOND / 10; ; pause = Math.min(pause * 2, 3 * SECOND)) {
    try {
      return await attempt();
    } catch (thrown) {
      const [error, waited] = [RouseError.from(thrown), Date.now() - startedAt];
      if (!passes(error) || waited > limitMs) throw error;
      if (waited > SLOW && !hasTold) print(`Waiting for ${awaited}…`);
      hasTold = waited > SLOW;
      await sleep(error.details.retryAfterMs ?? pause);
    }
  }
}
