import type { MessageSummary, Status } from "./message.ts";
import type { PauseState } from "./pause.ts";
import type { Problem } from "./problem.ts";
import type { Author, PostRef } from "./thread.ts";
import type { Spent, UsageLine } from "./usage.ts";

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

/** An ending as the totals count it. `day` is that of the message's arrival. */
export interface Counted {
  trigger: string;
  status: Status;
  day: string;
}

/** One item of an object's report to the bus. `reopened` is an ending that no longer stands. */
export type Notice =
  | { event: { name: string; data: object; chain?: string[]; day?: string } }
  | { reopened: Counted }
  | { spent: UsageLine[] }
  | { posted: PostRef & Author }
  | { opened: Problem }
  | { closed: string; isMended: boolean };

/** Its id lets the bus drop a notice that it is sent twice. */
export type SentNotice = Notice & { id: string; at: number };

/** A message as the bus's index has it. */
export interface IndexEntry {
  summary: MessageSummary;
  endedAt: number | null;
  /** A channel has taken its reply. */
  isPosted: boolean;
  /** Of a dead message: the agent or the channels that failed. */
  subjects?: string[];
}

/** What a session adds to each report. */
export interface SessionReport {
  /** Its messages that are new or have changed. */
  entries: IndexEntry[];
  /** How many messages each of its open problems holds up, by subject. */
  waiting: Record<string, number>;
}

export interface ReportAnswer {
  pause: PauseState;
  /** Half of today's rows on the Free plan are written, so work that can wait should. */
  isShortOfRows: boolean;
}
