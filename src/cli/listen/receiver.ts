import { setTimeout as sleep } from "node:timers/promises";
import type { RouseError } from "../../lib/errors.ts";
import { SECOND } from "../../lib/time.ts";
import { withTimeout } from "../../lib/timeout.ts";

/** Takes what a poller or a socket hears. */
export interface Receiver {
  /** Stops the listening. */
  signal: AbortSignal;
  /** Gets one update at a time, in order. The service keeps an update until this resolves. */
  take(update: unknown): Promise<void>;
  /** Gets each failure, and no argument when the connection works. */
  report(failure?: RouseError): void;
}

/** Shorter than a long poll, so that two pollers of one bot both keep noticing the other. */
const MAX_BACKOFF = 30 * SECOND;

/** Ends early, with no error, when the signal aborts. */
export const pause = (ms: number, signal: AbortSignal): Promise<void> =>
  sleep(Math.max(ms, 0), undefined, { signal }).catch(() => {});

/** Waits after the nth failure in a row. */
export const backOff = (failures: number, signal: AbortSignal, failure?: RouseError): Promise<void> =>
  pause(Math.max(Math.min(2 ** (failures - 1) * SECOND, MAX_BACKOFF), failure?.details.retryAfterMs ?? 0), signal);

/** Like `withTimeout`, and it also ends when the listening stops. */
export async function within<Result>(
  timeoutMs: number,
  signal: AbortSignal,
  call: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  signal.throwIfAborted();
  const controller = new AbortController();
  const abort = (): void => controller.abort(signal.reason);
  signal.addEventListener("abort", abort);
  return withTimeout(timeoutMs, call, controller).finally(() => signal.removeEventListener("abort", abort));
}
