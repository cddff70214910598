import { MINUTE } from "../lib/time.ts";
import type { Envelope } from "./message.ts";
import type { Problem } from "./problem.ts";

/** The commands that act on arrival. `/new` is not one of them, since it keeps its place in the queue. */
export type Command = "stop" | "status" | "retry" | "pause" | "resume" | "help";

/** What a plain `/stop` or `/retry` would find in a session. */
export interface CommandReach {
  canStop: boolean;
  /** When the message that `/retry` would take ended, or 0. */
  retryEndedAt: number;
}

/** Why an owner's message has to wait. */
export type Delay = "pause" | "busy" | "request" | Pick<Problem, "subject" | "kind" | "code" | "cause">;

/** A write that a turn has started. */
export interface StartedWrite {
  name: string;
  input?: string;
  /** False if it failed or was cut off, so that it may or may not have taken effect. */
  isDone: boolean;
}

/** Whether the owner wrote it on Telegram or Slack. A message from the API has no chat to answer in. */
export const isFromChat = ({ handling }: Envelope): boolean =>
  handling.trigger === "owner" && Array.isArray(handling.replyTo) && handling.replyTo.length > 0;

type Sent = Pick<Envelope["message"], "timestamp" | "channel">;

/** A service can deliver a command late. Times from two services may differ, so they get some slack. */
export const isLater = (message: Sent, command: Sent): boolean =>
  Date.parse(message.timestamp) > Date.parse(command.timestamp) + (message.channel === command.channel ? 0 : MINUTE);
