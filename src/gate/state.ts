import type { Problem } from "../types/problem.ts";

export interface Spending {
  /** In the owner's zone. */
  day: string;
  turns: number;
  tokens: number;
  usd?: number;
}

/** A place. It belongs to a caller, and ends by itself, so that no crash can leak it. */
export interface Lease {
  until: number;
  /** The ticket's. Unset while the place is only kept for a caller that is being woken. */
  key?: string;
  /** It tries for all during an outage. */
  isProbe?: boolean;
  /** It began before word came that the other side is back, so its failure says nothing. */
  isOutdated?: boolean;
}

export interface Outage {
  problem: Problem;
  failures: number;
  /** The next try. */
  until: number;
  /** The other side has named that time, so no one goes before it. */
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

/** All but the waiting callers. It is one row, so that any change is one write. */
export interface GateState {
  spending?: Spending;
  /** The ids of the latest charges. */
  counted?: string[];
  /** When a call last succeeded. */
  workedAt?: number;
  /** Of recent calls. It lacks what none of them has reported. */
  size?: { tokens?: number; usd?: number };
  /** The midnight up to which the gate itself reports that the budget is spent. */
  spentUntil?: number;
  leases: Record<string, Lease>;
  outage?: Outage;
  pace?: Pace;
  /** The checksum of the entry for which all this holds. */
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
