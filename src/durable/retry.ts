import { RouseError } from "../lib/errors.ts";
import { MINUTE, SECOND } from "../lib/time.ts";

export const MAX_ATTEMPTS = 5;
export const MAX_BACKOFF = 5 * MINUTE;

/** The wait after the nth failure in a row: 1 s, doubling to 5 min, less up to a fifth of jitter. `Retry-After` only lengthens it. */
export function backoffMs(failures: number, error?: RouseError): number {
  const doubled = Math.min(SECOND * 2 ** (failures - 1), MAX_BACKOFF) * (1 - Math.random() / 5);
  return Math.ceil(Math.max(doubled, error?.details.retryAfterMs ?? 0));
}

/** The stored retry state of a call. */
export interface Tries {
  /** When the work was queued. */
  since: number;
  due: number;
  failures: number;
  /** The failures that count towards `MAX_ATTEMPTS`. */
  strikes: number;
  /** Stored before the call, so that finding it afterwards means a restart cut the call off. */
  startedAt?: number;
  /** The gates that will wake this work. `due` is then only the deadline for giving up. */
  asleepAt?: string[];
}

export const firstTry = (): Tries => ({ since: Date.now(), due: 0, failures: 0, strikes: 0 });

export const interrupted = (): RouseError => new RouseError("interrupted", "Rouse restarted during the call");

/** A reload or stop is not the call's fault, so it does not count as a failure. */
class PlannedRestart extends RouseError {}

export const plannedRestart = (): RouseError =>
  new PlannedRestart("interrupted", "Rouse was reloaded or stopped during the call");

/** The one retry policy: when to try again, or `undefined` to give up. */
export function nextTry(tries: Tries, error: RouseError, retentionMs: number): Tries | undefined {
  if (error instanceof PlannedRestart)
    return { since: tries.since, due: 0, failures: tries.failures, strikes: tries.strikes };
  const kind = error.details.kind ?? "failed";
  const failures = tries.failures + 1;
  const strikes = tries.strikes + (kind === "failed" ? 1 : 0);
  const deadline = tries.since + retentionMs;
  if (kind === "refused" || strikes >= MAX_ATTEMPTS || (kind !== "failed" && Date.now() >= deadline)) return undefined;
  // A failed call raises no alert while it waits, so `Retry-After` must not make that wait long.
  const latest = kind === "failed" ? Date.now() + MAX_BACKOFF : deadline;
  return { since: tries.since, due: Math.min(Date.now() + backoffMs(failures, error), latest), failures, strikes };
}
