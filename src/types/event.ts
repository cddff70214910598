import type { MessageSummary, Status } from "./message.ts";
import type { Problem } from "./problem.ts";
import type { Author, PostRef } from "./thread.ts";
import type { Spent } from "./usage.ts";

export interface MessageEnded {
  sessionId: string;
  messageId: string;
  trigger: string;
  durationMs: number;
  /** Those used since it last ended, if it was retried. */
  tokens: number;
  /** The same in more detail, by agent. */
  spent?: Record<string, Spent>;
  error?: string;
  /** The start of the message's text and of its reply. */
  text: string;
  reply?: string;
  agent?: string;
  /** Of a dead message: the agent or the channels that failed. */
  subjects?: string[];
  /** The channels that took the reply. */
  channels: string[];
  /** The chat that it reached in each of them, where the service says. */
  chats?: Record<string, string>;
}

interface ProblemChanged {
  subject: string;
  cause: string;
}

interface BuiltInEvents {
  "message:done": MessageEnded;
  "message:silent": MessageEnded;
  "message:skipped": MessageEnded;
  "message:dead": MessageEnded;
  "problem:opened": ProblemChanged;
  "problem:closed": ProblemChanged;
  "node:connected": { node: string };
  "node:disconnected": { node: string };
  "skill:gmail:archive_completed": { sessionId: string; count: number; timestamp: string };
}

export interface BusEvent<Data = Record<string, unknown>> {
  id: string;
  name: string;
  data: Data;
  timestamp: string;
}

export interface EventPage {
  events: BusEvent[];
  nextCursor: string | null;
}

export type DataOf<Name extends string> = Name extends keyof BuiltInEvents ? BuiltInEvents[Name] : object;
export type Emit<Result> = <Name extends string>(name: Name, data: DataOf<Name>) => Result;

/** What the handler emits through `emit` cannot lead back to it. */
export type Handler<Data> = (event: BusEvent<Data>, bus: { emit: Emit<Promise<void>> }) => void | Promise<void>;

export interface Subscription {
  /** An event name, with `*` as a wildcard. */
  pattern: string;
  handler: Handler<never>;
}

/** What the bus keeps beside the event of a message's ending, for lists and search. */
export interface Listing {
  arrivedAt: string;
  /** The start of its text and reply, as `wordsOf` gives them. */
  words: string;
  /** As much of its text as search looks at, if that is more than the event has. */
  text?: string;
}

/** One item of an object's report to the bus. `reopened` is the id of a message whose ending no longer stands. */
export type Notice =
  | { event: { name: string; data: object; chain?: string[]; listing?: Listing } }
  | { reopened: string }
  | { posted: PostRef & Author }
  | { opened: Problem }
  | { closed: string; isMended: boolean };

/** Its id lets the bus drop a notice that it is sent twice. */
export type SentNotice = Notice & { id: string; at: number };

export type Holding = "unfinished" | "dead" | "skipped";

export const holdingOf = (status: Status): Holding =>
  status === "dead" || status === "skipped" ? status : "unfinished";

/** Of a session's unfinished messages in one state, the bus knows up to so many. For more it has to ask. */
export const KNOWN_IN_STATE = 13;

/** What a session tells the bus of itself, so that commands and status need not ask every session. */
export interface Holdings {
  hasDead: boolean;
  hasSkipped: boolean;
  unfinished: number;
  /** Newest first: its unfinished messages, or about `KNOWN_IN_STATE` of those in one state. */
  newest: MessageSummary[];
  /** How many messages each of its open problems holds up, by subject. */
  waiting: Record<string, number>;
}
