import type { Problem } from "./problem.ts";

/** The messages of people who are not in a channel's `owners`, since that list last changed. */
export interface Strangers {
  count: number;
  lastUser: string;
  lastAt: string;
}

/** What `rouse serve` reports of its poller or socket. With no `failure`, it is connected. */
export interface Connection {
  failure?: Omit<Problem, "subject">;
}

/** One thing that was learned about a listening channel. */
export type ChatReport =
  | { stranger: { user: string; messageId: string } }
  /** The result of checking a request's secret. With no `refusal`, it passed. */
  | { secret: { refusal?: string } }
  | { connection: Connection };

/** Whether the owner can be heard on a channel. */
export interface ChatStatus {
  problem?: Problem;
  strangers?: Strangers;
  /** A request has passed under the present secret, or `rouse serve` has connected. */
  isProven: boolean;
}
