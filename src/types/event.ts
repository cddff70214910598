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
  /** For a retried message, only the tokens used since it last ended. */
  tokens: number;
  /** The same in more detail, by agent. */
  spent?: Record<string, Spent>;
  error?: string;
  /** The start of the message's text and of its reply. */
  text: string;
  reply?: string;
  agent?: string;
  /** For a dead message: the agent or channels that failed. */
  subjects?: string[];
  /** The channels that accepted the reply. */
  channels: string[];
  /** The chat reached in each channel, if the service reports it. */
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

/** Events sent through `emit` cannot trigger this handler again. */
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

/** One item of an object's report to the bus. `reopened` undoes a message's ending. */
export type Notice =
  | { event: { name: string; data: object; chain?: string[]; day?: string } }
  | { reopened: Counted }
  | { spent: UsageLine[] }
  | { posted: PostRef & Author }
  | { opened: Problem }
  | { closed: string; isMended: boolean };

/** The id lets the bus drop duplicates. */
export type SentNotice = Notice & { id: string; at: number };

/** A message as the bus's index has it. */
export interface IndexEntry {
  summary: MessageSummary;
  endedAt: number | null;
  /** A channel has taken its reply. */
  isPosted: boolean;
  /** For a dead message: the agent or channels that failed. */
  subjects?: string[];
}

/** What a session adds to each report. */
export interface SessionReport {
  /** Its messages that are new or have changed. */
  entries: IndexEntry[];
  /** Messages from before there was an index. The bus ignores them while it is short of rows. */
  history: IndexEntry[];
  /** How many messages each of its open problems holds up, by subject. */
  waiting: Record<string, number>;
}

export interface ReportAnswer {
  pause: PauseState;
  /** Half of the Free plan's daily row writes are used, so optional work should wait. */
  isShortOfRows: boolean;
}
