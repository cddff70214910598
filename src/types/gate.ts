import type { Problem } from "./problem.ts";

/** The object of an agent's gate has the agent's id, and that of a channel's its subject. */
export const gateName = (subject: string): string => subject.replace(/^agent:/, "");
export const gateSubject = (name: string): string => (name.includes(":") ? name : `agent:${name}`);

/** A session's request to call an agent or a channel. */
export interface Ticket {
  session: string;
  /** Names the turn or the send, so that asking again counts nothing twice. */
  key: string;
  /** When it was queued. The oldest goes first. */
  since: number;
  /** A cron job's turn, or the owner's. */
  isUrgent?: boolean;
  /** The budget has this turn already, from an earlier attempt. */
  isCounted?: boolean;
  hasFailed: boolean;
  /** How long the call may take. */
  timeoutMs: number;
}

/** A session that has to wait is woken when it may go. Waiting for a place is no problem. */
export type Admittance = { mayGo: true } | { mayGo: false; problem?: Problem };

/** What an attempt used. A cost that is left out is unknown. */
export interface Used {
  tokens: number;
  usd?: number;
  /** A call may have used more than was reported, so the attempt counts at the usual size at least. */
  isPartial?: boolean;
}

/** How a call went. */
export interface Exit {
  session: string;
  /** `answered` includes a refusal. `down` makes all others wait. After `unclear`, nothing is known that was not before. */
  result: "worked" | "answered" | "down" | "unclear";
  problem?: Problem;
  retryAfterMs?: number;
  /** Only for an agent. */
  used?: Used;
}
