// What each kind of object offers its callers. For some minutes after a deploy, old and new code call one another:
// so a method never changes what it takes or gives, but gets a new name. An unknown name is only "unavailable".
// A call whose answer is lost is made again. So a method is safe to repeat, by an id from its caller if need be, or
// else it is listed in `UNSAFE_TO_REPEAT`.

import type { MarkedText } from "../lib/text.ts";
import type { BilledUsage } from "../platform/meter.ts";
import type { Completion, Task } from "./agent.ts";
import type { DeskObject } from "./approval.ts";
import type { ArrivalsObject } from "./arrivals.ts";
import type { Portable } from "./backup.ts";
import type { Decision } from "./decision.ts";
import type { DoctorObject } from "./doctor.ts";
import type { BusEvent, EventPage, ReportAnswer, SentNotice, SessionReport } from "./event.ts";
import type { Admittance, Exit, Ticket } from "./gate.ts";
import type { JobEditor, JobView } from "./job.ts";
import type { McpObject } from "./mcp.ts";
import type { Choice, Envelope, MessageAction, MessagePage, MessageSummary, MessageView, Status } from "./message.ts";
import type { MemoryObject } from "./note.ts";
import type { PauseSpan, PauseState } from "./pause.ts";
import type { PollerObject } from "./poller.ts";
import type { Problem } from "./problem.ts";
import type { ProblemView, Quota, SessionPage, Stats } from "./status.ts";
import type { Author, PostRef } from "./thread.ts";
import type { UsageKey, UsageRow } from "./usage.ts";

type Answer<Value> = Value | Promise<Value>;

export interface ListQuery {
  status?: Status;
  cursor?: number;
  limit: number;
}

export interface MessageQuery {
  statuses: Status[];
  /** As `searchWords` gives them. */
  words?: string[];
  /** A trigger's key, with `*` as a wildcard. */
  trigger?: string;
  /** The earliest time of arrival, in ISO 8601. */
  since?: string;
  /** Gives as much of each text as search looks at, and not only a list's preview. */
  isLong?: boolean;
  cursor?: string;
  limit: number;
}

/** Places in a session's order of arrival, first and last. */
export type Range = [number, number];

export interface Batch {
  status: Status;
  range?: Range;
}

/** What a job's runs from before `at` take over from the changed job. `skills` is null if the job lists none. */
export type JobChange = { trigger: string; at: string; choice: Choice; text?: MarkedText; skills?: string[] | null };

/** A job was disabled or removed. Its last scheduled run gives way, and so does each run that waits for approval. */
export type Withdrawal = { trigger?: string; messageId?: string; reason: string };

export type Revision = JobChange | Withdrawal;

export interface SessionObject extends Portable {
  /** `raw` is JSON. */
  accept(envelope: Envelope, raw: string): Answer<"accepted" | "duplicate">;
  /** Ends every wait before a retry, because what was missing may be back. */
  wake(): Answer<void>;
  /** From the gate of an agent or channel. False if that line has no use for a place now. */
  wakeLine(subject: string, line: string): Answer<boolean>;
  /** Deletes what has expired and replaces a lost alarm. False once the session is gone. */
  visit(): Answer<boolean>;
  /** Tells the bus now what it has not heard yet. */
  report(): Answer<void>;
  takePause(state: PauseState): Answer<void>;
  revise(revision: Revision): Answer<void>;
  /** From the desk. It changes nothing if the request has been withdrawn. */
  takeDecision(messageId: string, approvalId: string, decision: Decision): Answer<void>;
  /** Ends its history. Turns that have not begun will not see those that have. */
  reset(): void;
  list(query: ListQuery): MessagePage;
  count(status: Status): number;
  find(ids: string[]): MessageView[];
  show(id: string): MessageView;
  /** A retry can have a `choice`, in place of the config's. */
  act(action: MessageAction, id: string, choice?: Choice): Answer<MessageView>;
  /** Acts on a batch of the messages in one state, oldest first. `next` continues it. */
  actOnAll(action: MessageAction, batch: Batch, choice?: Choice): Answer<{ count: number; next?: Range }>;
}

export interface SchedulerObject extends Portable {
  /** A new session could not reach the bus. The scheduler has it report, until that works. */
  followUp(session: string): Answer<void>;
  tick(): Answer<void>;
  list(): Answer<JobView[]>;
  /** Without `by`, it is the owner who adds, changes or removes a job. */
  addJob(input: unknown, by?: JobEditor): Answer<JobView>;
  /** `null` clears a field. */
  updateJob(id: string, patch: unknown, by?: JobEditor): Answer<JobView>;
  removeJob(id: string, by?: JobEditor): Answer<JobView>;
  /** These store nothing. They throw what the change would throw, or say whether the job would be a reminder. */
  previewAdd(input: unknown, by: JobEditor): Answer<{ reminder: boolean }>;
  previewUpdate(id: string, patch: unknown, by: JobEditor): Answer<{ reminder: boolean }>;
  previewRemove(id: string, by: JobEditor): Answer<{ reminder: boolean }>;
  /** Runs a job now, also a disabled one, and leaves its schedule alone. */
  trigger(id: string, runId: string): Answer<{ id: string; sessionId: string }>;
}

/** Gmail's word that a mailbox has changed. */
export interface Push {
  emailAddress: string;
  historyId: string;
}

export interface MailboxObject extends Portable {
  tick(): Answer<void>;
  /** Stores that a sync is needed, or says why none is. Never calls Gmail. */
  notify(push: Push | undefined): Answer<{ status: "accepted" | "ignored"; reason?: string }>;
}

export interface EventQuery {
  /** With none, every event. */
  names?: string[];
  cursor?: number;
  limit: number;
}

/** A run of a job with `include`. */
export interface BriefingQuery {
  trigger: string;
  sessionId: string;
  messageId: string;
  include: string[];
  /** In characters. */
  room: number;
}

export interface Health {
  triggers: Stats["triggers"];
  quotas: Quota[];
  problems: ProblemView[];
  isAsking: boolean;
  pausedAt?: string;
}

export interface BusObject extends Portable {
  /** An event from outside Rouse. A `key` that is known gives the event that it made. */
  publishOnce(key: string, name: string, data: object): Answer<BusEvent>;
  /** What another object has to tell. With nothing in it, it only has the live stream look again. */
  receiveReport(source: string, notices: SentNotice[], session?: SessionReport): Answer<ReportAnswer>;
  /** From the platform: what Cloudflare has billed. A count that is repeated only makes the estimate err high. */
  takeUse(used: BilledUsage): Answer<void>;
  pause(): PauseState;
  /** The latest pauses, oldest first. */
  pauses(): PauseSpan[];
  /** True once every session has been told. */
  setPause(isPaused: boolean): Answer<boolean>;
  events(query: EventQuery): EventPage;
  /** The starts of the last replies that went to a chat, oldest first. */
  postsIn(channel: string, chat: string): string[];
  /** The session whose post the owner answers. Unset if it is not known, or no longer. */
  authorOf(post: PostRef): Author | undefined;
  /** What no other run of the job has had. It goes to a later run if this one dies or is skipped. */
  brief(query: BriefingQuery): Answer<MarkedText>;
  tick(): Answer<void>;
  stats(): Answer<Stats>;
  /** From a day on, such as 2031-03-01. */
  usage(by: UsageKey, fromDay: string): UsageRow[];
  health(): Answer<Health>;
  /** By id. */
  sessions(after: string, limit: number): SessionPage;
  /** By id, the sessions that may have messages in that state. */
  sessionsIn(status: Status, after: string, limit: number): Answer<string[]>;
  /** The sessions that may have this message, the likeliest first. */
  sessionsWith(messageId: string, limit: number): Answer<string[]>;
  /** Those that were active last, with no further page. */
  latestSessions(limit: number): SessionPage;
  /** Newest first. */
  findMessages(query: MessageQuery): Answer<MessagePage<MessageSummary>>;
  /** The newest messages. The unfinished come first and take at most half, so that a backlog does not hide the rest. */
  newestMessages(limit: number): Answer<MessagePage<MessageSummary>>;
  /** Has the sessions that were active last report their latest changes. */
  catchUp(): Answer<void>;
}

export interface GateObject extends Portable {
  /** Asked before each call. It keeps the place that the caller has, for as long as it may go on. */
  acquire(ticket: Ticket): Answer<Admittance>;
  /** Gives the place back. `isOpen` says that a channel's sends need not ask any more. */
  release(exit: Exit): Answer<{ isOpen: boolean }>;
  /** Why the budget would hold up a trigger's turn now. Asking takes no place. */
  budgetProblem(): Answer<Problem | undefined>;
  /** Replaces a lost alarm. False if it would never wake this caller. */
  expects(caller: string): Answer<boolean>;
  /** What was down may be back, so the outage ends. `isBack` if the agent's node has connected. */
  resume(known?: { isBack: boolean }): Answer<void>;
}

export interface NodeObject {
  status(): Answer<{ connected: boolean }>;
  run(task: Task): Answer<Completion>;
  cancel(sessionId: string, key: string): Answer<void>;
}

export interface Objects {
  session: SessionObject;
  scheduler: SchedulerObject;
  mailbox: MailboxObject;
  poller: PollerObject;
  arrivals: ArrivalsObject;
  bus: BusObject;
  gate: GateObject;
  desk: DeskObject;
  memory: MemoryObject;
  doctor: DoctorObject;
  mcp: McpObject;
  node: NodeObject;
}

/** Commands that would answer a repeat with a refusal, such as "there is no such job". */
export const UNSAFE_TO_REPEAT: { [Kind in keyof Objects]?: (keyof Objects[Kind] & string)[] } = {
  session: ["act", "actOnAll"],
  scheduler: ["addJob", "removeJob"],
  desk: ["decide"],
  memory: ["remove"],
  mcp: ["answer"],
};
