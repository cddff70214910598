import { SECOND } from "../../lib/time.ts";

/** How long a reload or a stop waits for running work. */
export const GRACE_PERIOD = 5 * SECOND;

/** Marks a request as a command. Its value is a random key that only `rouse serve` and its runtime know. */
export const CONTROL_HEADER = "rouse-control";

/** workerd evaluates code only through a binding. */
export const EVAL_BINDING = "ROUSE_EVAL";

/** What `rouse serve` asks of the supervisor. */
export type Command =
  /** Without `code`, the running code is loaded again, which saves compiling it. */
  | { name: "reload"; code?: string; config: string; env: Record<string, string> }
  | { name: "ping" | "stop" | "holdSessions" | "releaseSessions" };

export interface Answer {
  isDone?: boolean;
  failure?: string;
}
