// What each kind of object offers its callers. For some minutes after a deploy, old and new code call one another:
// so a method never changes what it takes or gives, but gets a new name. An unknown name is only "unavailable".

import type { Completion, Task } from "./agent.ts";
import type { BusEvent, EventPage, SentNotice } from "./event.ts";
import type { JobView, Maker } from "./job.ts";
import type { Envelope, MessageAction, MessagePage, MessageView, Status } from "./message.ts";
import type { ProblemView, Quota, SessionPage, Stats } from "./status.ts";

type Answer<Value> = Value | Promise<Value>;

export interface ListQuery {
  status?: Status | "unfinished";
  cursor?: number;
  limit: number;
}

/** Places in a session's order of arrival, first and last. */
export type Range = [number, number];

export interface SessionObject {
  /** `raw` is JSON. */
  accept(envelope: Envelope, raw: string): Answer<"accepted" | "duplicate">;
  /** Ends every wait before a retry, because what was missing may be back. */
  wake(): Answer<void>;
  /** Deletes what has expired and replaces a lost alarm. True if nothing is left here. */
  sweep(): Answer<boolean>;
  /** Someone follows the live stream, and wants to hear of unfinished messages too. */
  announceActivity(): void;
  /** How many messages wait for an agent or a channel. */
  waiting(subject: string): number;
  list(query: ListQuery): MessagePage;
  find(ids: string[]): MessageView[];
  show(id: string): MessageView;
  act(action: MessageAction, id: string): Answer<MessageView>;
  /** Acts on a batch of the messages in one state, oldest first. `next` continues it. */
  actOnAll(action: MessageAction, status: Status, range?: Range): Answer<{ count: number; next?: Range }>;
}

export interface SchedulerObject {
  tick(): Answer<void>;
  list(): Answer<JobView[]>;
  add(input: unknown, by?: Maker): Answer<JobView>;
  /** `null` clears a field. */
  update(id: string, patch: unknown, by?: Maker): Answer<JobView>;
  remove(id: string, by?: Maker): Answer<JobView>;
  /** Runs a job now, also a disabled one, and leaves its schedule alone. */
  trigger(id: string): Answer<{ id: string; sessionId: string }>;
}

/** Gmail's word that a mailbox has changed. */
export interface Push {
  emailAddress: string;
  historyId: string;
}

export interface MailboxObject {
  tick(): Answer<void>;
  /** Stores that a sync is needed, or says why none is. Never calls Gmail. */
  notify(push: Push | undefined): Answer<{ status: "accepted" | "ignored"; reason?: string }>;
}

export interface PollerObject {
  tick(): Answer<void>;
}

export interface EventQuery {
  /** With none, every event. */
  names?: string[];
  cursor?: number;
  limit: number;
}

export interface Health {
  triggers: Stats["triggers"];
  quotas: Quota[];
  problems: ProblemView[];
}

export interface BusObject {
  /** An event from outside Rouse. */
  publish(name: string, data: object): Answer<BusEvent>;
  /** What another object has to tell. With no notices it says that one of its unfinished messages changed. */
  takeReport(source: string, notices: SentNotice[]): Answer<{ isFollowed: boolean }>;
  events(query: EventQuery): EventPage;
  /** The starts of the last replies that went to a channel, or to any, oldest first. */
  recentReplies(channel?: string): string[];
  tick(): Answer<void>;
  stats(): Stats;
  health(): Answer<Health>;
  /** By id. */
  sessions(after: string, limit: number): SessionPage;
  /** The sessions that are likely to have unfinished messages. */
  activeSessions(): string[];
}

export interface BudgetObject {
  /** Counts a turn, or throws an error that makes it wait for midnight. */
  claimTurn(isOwners: boolean): void;
  spendTokens(tokens: number): void;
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
  bus: BusObject;
  budget: BudgetObject;
  node: NodeObject;
}
