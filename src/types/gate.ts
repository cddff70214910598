import type { Problem } from "./problem.ts";

/** A gate is named by its agent's id, or by its channel's queue. */
export const gateName = (subject: string): string => subject.replace(/^agent:/, "");
export const gateSubject = (name: string): string => (name.includes(":") ? name : `agent:${name}`);

/** Each line of a session waits at a gate separately. Session ids contain no line breaks. */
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
  /** The call may have used more than was reported, so it counts as at least an average call. */
  isPartial?: boolean;
  /** A node reports the dollars later, so they are not estimated. */
  costFollows?: boolean;
}

/** A request to call an agent or a channel. */
export interface Ticket {
  caller: string;
  /** Identifies the turn or send, so that a repeated request is not counted twice. */
  key: string;
  /** When it was queued. The oldest goes first. */
  since: number;
  /** A cron job's turn, or the owner's. */
  isUrgent?: boolean;
  /** The budget has already counted this turn. */
  isCounted?: boolean;
  hasFailed: boolean;
  timeoutMs: number;
  charges?: Charge[];
}

/** A caller that must wait is woken later. `problem` is unset if it only waits for a free place. */
export type Admittance = { mayGo: true; workedAt?: number } | { mayGo: false; problem?: Problem };

export interface Exit {
  caller: string;
  /** `answered` includes a refusal. `down` makes other callers wait. `unclear` says nothing about the service. */
  result: "worked" | "answered" | "down" | "unclear";
  problem?: Problem;
  retryAfterMs?: number;
  charges?: Charge[];
}
