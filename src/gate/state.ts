import type { Problem } from "../types/problem.ts";

export interface Spending {
  /** In the owner's zone. */
  day: string;
  turns: number;
  tokens: number;
  usd?: number;
}

/** A caller's place. It expires, so that a crash cannot leak it. */
export interface Lease {
  until: number;
  /** The ticket's key. Unset while the place is only reserved for a caller that is being woken. */
  key?: string;
  /** This call tests whether an outage is over. */
  isProbe?: boolean;
  /** The call began before the service was reported to be back, so its failure adds no backoff. */
  isOutdated?: boolean;
}

export interface Outage {
  problem: Problem;
  failures: number;
  /** The time of the next probe. */
  until: number;
  /** The service sent `Retry-After`, so nobody may try earlier. */
  isOrdered: boolean;
  /** Set while only this caller has failed, since the fault may then lie in its message. */
  onlyFor?: string;
}

/** One send at a time, with a gap after each. */
export interface Pace {
  gapMs: number;
  nextAt: number;
  successes: number;
}

/** The gate's state, except its waiters. It is one row, so that any change is one write. */
export interface GateState {
  spending?: Spending;
  /** The ids of the latest charges. */
  counted?: string[];
  /** When a call last succeeded. */
  workedAt?: number;
  /** The average size of recent calls. A field is unset if no call has reported it. */
  size?: { tokens?: number; usd?: number };
  /** The midnight up to which the gate itself reports that the budget is spent. */
  spentUntil?: number;
  leases: Record<string, Lease>;
  outage?: Outage;
  pace?: Pace;
  /** The checksum of the config entry that this state applies to. */
  settings?: string;
}

export function takeLease({ leases }: GateState, caller: string): Lease | undefined {
  const lease = leases[caller];
  delete leases[caller];
  return lease;
}

/** The callers whose leases have run out. */
export const expiredIn = ({ leases }: GateState): string[] =>
  Object.entries(leases).flatMap(([caller, { until }]) => (until <= Date.now() ? caller : []));

const REMEMBERED_CHARGES = 500;

/** Records a charge's id, and says whether it is new. A charge is sent again until it is acknowledged. */
export function isFirstCount(state: GateState, { id }: { id: string }): boolean {
  if (state.counted?.includes(id)) return false;
  state.counted = [...(state.counted ?? []), id].slice(-REMEMBERED_CHARGES);
  return true;
}
