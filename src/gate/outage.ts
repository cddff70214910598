import { backoffMs } from "../durable/retry.ts";
import { HOUR, MINUTE, SECOND } from "../lib/time.ts";
import type { Exit, Ticket } from "../types/gate.ts";
import type { Problem } from "../types/problem.ts";
import type { GateState, Lease, Outage, Pace } from "./state.ts";

/** A longer `Retry-After` is a temporary ban, and says nothing about the rate limit. */
const LONGEST_GAP = 10 * SECOND;
const SHORTEST_GAP = 100;
const SUCCESSES_TO_HALVE = 10;
const IDLE_PACE = MINUTE;
const IDLE_OUTAGE = 10 * MINUTE;
/** A cap, since some servers send a timestamp or milliseconds in `Retry-After`. */
const LONGEST_WAIT = 6 * HOUR;

/** Updates the outage after a failure. Only a probe increases the backoff: other calls began before the outage. */
export function outageAfter(known: Outage | undefined, lease: Lease | undefined, exit: Exit, problem: Problem): Outage {
  const now = Date.now();
  const isProbe = !known || lease?.isProbe;
  const failures = (known?.failures ?? 0) + (isProbe ? 1 : 0);
  const ordered = now + Math.min(exit.retryAfterMs ?? 0, LONGEST_WAIT);
  const until = lease?.isOutdated ? now : Math.max(isProbe ? now + backoffMs(failures) : known.until, ordered);
  const isOrdered = exit.retryAfterMs !== undefined || (!isProbe && known.isOrdered);
  return {
    problem,
    failures,
    until,
    isOrdered,
    onlyFor: !known || known.onlyFor === exit.caller ? exit.caller : undefined,
  };
}

/** A new message may skip the backoff if it is urgent, or if another message may have caused the failure. */
export const mayTryEarly = ({ isOrdered, onlyFor }: Outage, { hasFailed, isUrgent }: Ticket): boolean =>
  !hasFailed && !isOrdered && Boolean(isUrgent || onlyFor);

/** Whether the outage is too old to trust, because nobody has retried for a long time. */
export const isStale = (state: GateState): boolean =>
  state.outage !== undefined && Date.now() > state.outage.until + IDLE_OUTAGE && !isProbing(state);

export const isProbing = ({ leases }: GateState): boolean => Object.values(leases).some(({ isProbe }) => isProbe);

/** Adapts the rate limit. `Retry-After` sets the gap between sends, and successes shrink it. */
export function paceAfter(known: Pace | undefined, { result, retryAfterMs }: Exit): Pace | undefined {
  const pace = (gapMs: number, successes: number): Pace => ({ gapMs, successes, nextAt: Date.now() + gapMs });
  if (retryAfterMs) return pace(Math.max(retryAfterMs > LONGEST_GAP ? SECOND : retryAfterMs, SHORTEST_GAP), 0);
  if (!known || result !== "worked") return known;
  if (known.successes + 1 < SUCCESSES_TO_HALVE) return pace(known.gapMs, known.successes + 1);
  return known.gapMs / 2 < SHORTEST_GAP ? undefined : pace(known.gapMs / 2, 0);
}

export const hasLapsed = ({ nextAt }: Pace): boolean => Date.now() > nextAt + IDLE_PACE;
