import type { Problem } from "./problem.ts";

/** The object of an agent's gate has the agent's id, and that of a channel's the name of its queue. */
export const gateName = (subject: string): string => subject.replace(/^agent:/, "");
export const gateSubject = (name: string): string => (name.includes(":") ? name : `agent:${name}`);

/** Each line of a session waits at a gate by itself. No session's id has a line break. */
export const callerOf = (session: string, line: string): string => (line ? `${session}\n${line}` : session);

export function sessionAndLine(caller: string): [string, string] {
  const [session = "", ...line] = caller.split("\n");
  return [session, line.join("\n")];
}

/** What one call to an agent used. A cost that is left out is unknown. */
export interface Charge {
  /** A gate counts each id once. */
  id: string;
  tokens: number;
  usd?: number;
  /** The call may have used more than was reported, so it counts at the usual size at least. */
  isPartial?: boolean;
}

/** A request to call an agent or a channel. */
export interface Ticket {
  caller: string;
  /** Names the turn or the send, so that asking again counts nothing twice. */
  key: string;
  /** When it was queued. The oldest goes first. */
  since: number;
  /** A cron job's turn, or the owner's. */
  isUrgent?: boolean;
  /** The budget has this turn already, from an earlier call. */
  isCounted?: boolean;
  hasFailed: boolean;
  /** How long the call may take. */
  timeoutMs: number;
  charges?: Charge[];
}

/** A caller that has to wait is woken when it may go. Waiting for a place is no problem. */
export type Admittance = { mayGo: true; workedAt?: number } | { mayGo: false; problem?: Problem };

/** How a call went. */
export interface Exit {
  caller: string;
  /** `answered` includes a refusal. `down` makes all others wait. After `unclear`, nothing is known that was not before. */
  result: "worked" | "answered" | "down" | "unclear";
  problem?: Problem;
  retryAfterMs?: number;
  charges?: Charge[];
}
