// The RPC interface of each kind of object. Old and new code call each other for some minutes after a deploy. So a
// method's signature never changes: add a new name instead. Unknown names fail as "unavailable". A call whose response
// is lost is retried, so each method must be idempotent or listed in `UNSAFE_TO_REPEAT`.

import type { MarkedText } from "../lib/text.ts";
import type { BilledUsage } from "../platform/meter.ts";
import type { LateCost, NodeTask, TaskOrigin, TaskProgress } from "./agent.ts";
import type { DeskObject, RequestPost } from "./approval.ts";
import type { ArrivalsObject } from "./arrivals.ts";
import type { Portable } from "./backup.ts";
import type { Command, CommandReach } from "./chat.ts";
import type { Decision } from "./decision.ts";
import type { DoctorObject } from "./doctor.ts";
import type { BusEvent, EventPage, ReportAnswer, SentNotice, SessionReport } from "./event.ts";
import type { Admittance, Charge, Exit, Ticket } from "./gate.ts";
import type { JobEditor, JobPreview, JobView } from "./job.ts";
import type { McpObject } from "./mcp.ts";
import type { Choice, Envelope, MessageAction, MessagePage, MessageSummary, MessageView, Status } from "./message.ts";
import type { MemoryObject } from "./note.ts";
import type { GapsObject } from "./orders.ts";
import type { PauseSpan, PauseState } from "./pause.ts";
import type { PollerObject } from "./poller.ts";
import type { Problem } from "./problem.ts";
import type { ProblemView, Quota, SessionPage, Stats } from "./status.ts";
import type { Author, PostRef, RecentPost } from "./thread.ts";
import type { UsageKey, UsageRow } from "./usage.ts";

type Answer<Value> = Value | Promise<Value>;

export interface ListQuery {
  status?: Status;
  cursor?: number;
  limit: number;
  withMarkup?: boolean;
}

export interface MessageQuery {
  statuses: Status[];
  /** As `searchWords` gives them. */
  words?: string[];
  /** A trigger's key, with `*` as a wildcard. */
  trigger?: string;
  /** The earliest time of arrival, in ISO 8601. */
  since?: string;
  /** Returns all the text that search covers, instead of a short preview. */
  isLong?: boolean;
  cursor?: string;
  limit: number;
}

/** The first and last `seq` of a range of a session's messages. */
export type Range = [number, number];

export interface Batch {
  status: Status;
  range?: Range;
}

/** A change to a job, applied to its runs from before `at`. `skills` is null if the job lists none. */
export type JobChange = { trigger: string; at: string; choice: Choice; text?: MarkedText; skills?: string[] | null };

/** A job was disabled or removed. Cancels its last scheduled run, and each run that waits for approval. */
export type Withdrawal = { trigger?: string; messageId?: string; reason: string };

export type Revision = JobChange | Withdrawal;

export interface SessionObject extends Portable {
  /** `raw` is JSON. */
  accept(envelope: Envelope, raw: string): Answer<"accepted" | "duplicate">;
  /** Stores a command with `answer`. With `command` it also runs it, and adds to the answer or replaces it. */
  takeCommand(envelope: Envelope, answer: string, command?: Command): Answer<"accepted" | "duplicate">;
  commandReach(): Answer<CommandReach>;
  takeCost(messageId: string, agent: string, cost: LateCost): Answer<void>;
  /** Ends all retry delays, because the cause of the failures may be fixed. */
  wake(): Answer<void>;
  /** Called by a gate. Returns false if the line cannot use a place now. */
  wakeLine(subject: string, line: string): Answer<boolean>;
  /** Deletes what has expired and replaces a lost alarm. False once the session is gone. */
  visit(): Answer<boolean>;
  /** Flushes pending reports to the bus. */
  report(): Answer<void>;
  takePause(state: PauseState): Answer<void>;
  revise(revision: Revision): Answer<void>;
  /** Called by the desk, or by a node that withdraws its request. Does nothing if the request was withdrawn. */
  takeDecision(messageId: string, approvalId: string, decision: Decision): Answer<void>;
  /** Called on the session that posts requests: the posts of one message, or the requests at a post or in its thread. */
  requestPosts(query: string | PostRef): RequestPost[];
  /** What `include` gave to a run, shortened. */
  briefingOf(messageId: string): MarkedText | undefined;
  /** Resets the history. Turns that have not begun will not see earlier ones. */
  reset(): void;
  list(query: ListQuery): MessagePage;
  count(status: Status): number;
  find(ids: string[]): MessageView[];
  show(id: string): MessageView;
  /** For a retry, `choice` overrides the config's destination. */
  act(action: MessageAction, id: string, choice?: Choice): Answer<MessageView>;
  /** Acts on a batch of the messages in one state, oldest first. `next` continues it. */
  actOnAll(action: MessageAction, batch: Batch, choice?: Choice): Answer<{ count: number; next?: Range }>;
  /** Acts on those of `ids` that are in this state, in their order. Returns how many it changed. */
  actOnEach(action: MessageAction, status: Status, ids: string[], choice?: Choice): Answer<number>;
}

export interface SchedulerObject extends Portable {
  /** Called by a new session that could not reach the bus. The scheduler makes it report until that works. */
  followUp(session: string): Answer<void>;
  tick(): Answer<void>;
  list(): Answer<JobView[]>;
  /** Without `by`, it is the owner who adds, changes or removes a job. */
  addJob(input: unknown, by?: JobEditor): Answer<JobView>;
  /** `null` clears a field. */
  updateJob(id: string, patch: unknown, by?: JobEditor): Answer<JobView>;
  removeJob(id: string, by?: JobEditor): Answer<JobView>;
  /** Dry runs. They throw what the real change would throw, or say what the job would be. */
  previewAdd(input: unknown, by: JobEditor): Answer<JobPreview>;
  previewUpdate(id: string, patch: unknown, by: JobEditor): Answer<JobPreview>;
  previewRemove(id: string, by: JobEditor): Answer<JobPreview>;
  /** Runs a job now, also a disabled one, and leaves its schedule alone. */
  trigger(id: string, runId: string): Answer<{ id: string; sessionId: string }>;
}

/** Gmail's notification that a mailbox has changed. */
export interface Push {
  emailAddress: string;
  historyId: string;
}

export interface MailboxObject extends Portable {
  tick(): Answer<void>;
  /** Syncs now, and throws unless that reaches the present. */
  catchUp(): Answer<void>;
  /** Stores that a sync is needed, or says why none is. Never calls Gmail. */
  notify(push: Push | undefined): Answer<{ status: "accepted" | "ignored"; reason?: string }>;
}

export interface EventQuery {
  /** Default: all events. */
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
  unfinished: number;
  pausedAt?: string;
}

export interface BusObject extends Portable {
  /** Publishes an event from outside Rouse. A repeated `key` returns the original event. */
  publishOnce(key: string, name: string, data: object): Answer<BusEvent>;
  /** Takes another object's report. An empty report only refreshes the live stream. */
  receiveReport(source: string, notices: SentNotice[], session?: SessionReport): Answer<ReportAnswer>;
  /** The platform reports billed usage here. A repeated call only makes the estimate too high. */
  takeUse(used: BilledUsage): Answer<void>;
  pause(): PauseState;
  /** The latest pauses, oldest first. */
  pauses(): PauseSpan[];
  /** Returns true once every session has been notified. */
  setPause(isPaused: boolean): Answer<boolean>;
  events(query: EventQuery): EventPage;
  /** The starts of the last replies that went to a chat, newest first. */
  recentPosts(channel: string, chat: string): RecentPost[];
  /** The session that wrote a post. Unset if the post is unknown or has expired. */
  authorOf(post: PostRef): Author | undefined;
  /** The messages that no other run of the job has had. If this run dies or is skipped, a later run gets them. */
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
  /** The most recently active sessions, without paging. */
  latestSessions(limit: number): SessionPage;
  /** Newest first. */
  findMessages(query: MessageQuery): Answer<MessagePage<MessageSummary>>;
  /** The newest messages. Unfinished ones come first and take at most half, so a backlog cannot hide the rest. */
  newestMessages(limit: number): Answer<MessagePage<MessageSummary>>;
  /** Makes the most recently active sessions report their changes. */
  catchUp(): Answer<void>;
}

export interface GateObject extends Portable {
  /** Called before each call. A caller that already has a place keeps it, if it may continue. */
  acquire(ticket: Ticket): Answer<Admittance>;
  /** Frees the place. `isOpen` means that a channel's sends can skip the gate from now on. */
  release(exit: Exit): Answer<{ isOpen: boolean }>;
  /** Counts a cost that became known after its place was freed. */
  charge(charge: Charge): Answer<void>;
  /** Why the budget would block a trigger's turn now. This acquires no place. */
  budgetProblem(): Answer<Problem | undefined>;
  /** Replaces a lost alarm. False if it would never wake this caller. */
  expects(caller: string): Answer<boolean>;
  /** Ends the outage, because the service may be back. `isBack` means that the agent's node has connected. */
  resume(known?: { isBack: boolean }): Answer<void>;
}

export interface NodeObject {
  status(): Answer<{ connected: boolean }>;
  takesPictures(): Answer<boolean>;
  /** Whether an agent on the node still waits for the answer to this request. */
  isAwaited(requestId: string): Answer<boolean>;
  /** Starts or continues a task, and answers when it has a reply or needs permission. */
  advance(task: NodeTask, origin: TaskOrigin): Answer<TaskProgress>;
  /** Newest first. */
  recentTasks(): Answer<TaskOrigin[]>;
  cancel(sessionId: string, key: string): Answer<void>;
}

export interface Objects {
  session: SessionObject;
  scheduler: SchedulerObject;
  mailbox: MailboxObject;
  poller: PollerObject;
  arrivals: ArrivalsObject;
  gaps: GapsObject;
  bus: BusObject;
  gate: GateObject;
  desk: DeskObject;
  memory: MemoryObject;
  doctor: DoctorObject;
  mcp: McpObject;
  node: NodeObject;
}

/** Methods that would fail if repeated, for example with "there is no such job". */
export const UNSAFE_TO_REPEAT: { [Kind in keyof Objects]?: (keyof Objects[Kind] & string)[] } = {
  session: ["act", "actOnAll", "actOnEach"],
  scheduler: ["addJob", "removeJob"],
  arrivals: ["addOrder", "removeOrder", "replayArrival"],
  desk: ["decide"],
  memory: ["remove"],
  mcp: ["answer"],
};
