import type { MarkedText } from "../lib/text.ts";
import type { FileRef } from "./file.ts";
import type { Markup } from "./markup.ts";
import type { PromptView, StepView } from "./step.ts";

/** Where the owner's words go, unless they answer another session's post. */
export const MAIN_SESSION = "main";

export interface InboundMessage {
  /** Derived from the event, so that a duplicate has the same id. */
  id: string;
  channel: string;
  peerId: string;
  /** The session's id. */
  chatId: string;
  text: string;
  /** ISO 8601. */
  timestamp: string;
  raw: unknown;
}

/** A channel's id and, for an answer to the owner, the place in it. */
export interface Target {
  channel: string;
  chat?: string;
  thread?: string;
}

/** What a turn may do. Anything the turn creates, such as a job, inherits these limits. */
export interface Rights {
  /** The only skills allowed. Default: all of the agent's. */
  skills?: string[];
  /** The only Gmail accounts allowed. Default: all. */
  accounts?: string[];
  /** The tools that need approval, besides those that its agent lists. */
  approve?: string[];
}

/** An agent and channels. Each defaults to the session's, and then to the first in the config. */
export interface Choice {
  agent?: string | null;
  replyTo?: Handling["replyTo"] | null;
}

/** The states of a message whose turn has not ended. */
export const AT_WORK: Status[] = ["queued", "running", "asking"];

export const isAtWork = ({ status }: { status: Status }): boolean => AT_WORK.includes(status);

/** Details of a post that asks for approval. Unless `isWhole`, the post shows only the start of the input. */
export interface PostedRequest {
  id: string;
  expiresAt: number;
  isWhole: boolean;
  /** The trigger whose later messages wait for the decision, if any do. */
  holds?: string;
}

export interface MailRef {
  id: string;
  thread: string;
}

/** What a `when` sees of an arrival. Its message keeps this, for the mutes and follow-ups. */
export interface Heard {
  scope: object;
  /** The root that is left out of `scope`, since the message's `raw` has it under the same name. */
  inRaw?: string;
  isFolded?: boolean;
  /** It can meet no follow-up. */
  isEcho?: boolean;
}

/** What a trigger says about how its message is to be handled. */
export interface Handling extends Rights {
  /** `cron:<id>`, `webhook:<id>`, `gmail:<id>`, `watch:<id>`, `event:<id>`, `owner`, `alert`, `approval` or `notice`. */
  trigger: string;
  /** The key of the trigger's rule that matched. */
  rule?: string;
  /** The destination at the time of arrival. The current config takes precedence. */
  agent?: string;
  replyTo?: string | (string | Target)[];
  /** For an alert: the subject of its problem. */
  about?: string;
  /** For a command that means one message, as a reply to its request for approval does: the id of that message. */
  meant?: string;
  /** For a job that a turn created: that turn's trigger. The job loses any skill that the trigger loses. */
  madeBy?: string;
  /** The message's skills come from a job in the config file, so removing that job revokes them. */
  inFile?: boolean;
  /** The message's skills come from a stored watch, which the config does not have. */
  isStored?: boolean;
  /** Set for an arrival, which mutes and follow-ups apply to. A replay has none. */
  heard?: Heard;
  /** Its text is posted as it is, with no model. */
  isReminder?: boolean;
  /** The most earlier turns that it sees, for a job or watch that is not in the config file. */
  history?: number;
  /** Skip the message if its trigger is disabled or removed before its turn. */
  skipIfDisabled?: boolean;
  outside?: MarkedText["outside"];
  warnings?: string[];
  /** A duration such as "2m". */
  digest?: string;
  /** The id of an earlier message that is skipped if it still waits. */
  replaces?: string;
  /** The event triggers that led here, and a `HOP` for each post from a webhook channel to a webhook. */
  chain?: string[];
  /** The post that the owner is answering. */
  quoted?: string;
  /** The part of that post that the owner picked. */
  excerpt?: string;
  /** The code of the error that kept that post from being fetched. */
  quoteFailure?: string;
  files?: FileRef[];
  /** The id that the messages of one album share. */
  album?: string;
  mail?: MailRef;
  /** A template named the session, so the session is about one topic. */
  isTopic?: boolean;
  /** The message resets its session's history, and goes to no agent. */
  resets?: boolean;
  /** The patterns of the triggers whose messages are added to its text. */
  include?: string[];
  /** The job's own zone, which says what day it is for an agenda. */
  timezone?: string;
  /** The owner asked for this post, so quiet hours do not hold it. */
  isAskedFor?: boolean;
  /** Its text asks the owner for this approval. */
  asksFor?: PostedRequest;
}

/** A message as its session stores it, without its payload. */
export interface Envelope {
  message: Omit<InboundMessage, "raw">;
  handling: Handling;
}

export const STATUSES = ["queued", "running", "asking", "replying", "done", "silent", "skipped", "dead"] as const;
export type Status = (typeof STATUSES)[number];

export const UNFINISHED: Status[] = ["queued", "running", "asking", "replying"];
export const ENDED: Status[] = ["done", "silent", "skipped", "dead"];

export const isUnfinished = (status: Status): boolean => UNFINISHED.includes(status);

/** The trigger whose rights apply. A job that a turn created has the rights of that turn's trigger. */
export const originOf = ({ madeBy, trigger }: Handling): string => madeBy ?? trigger;

/** Alerts, approval requests and notices in a chat come from Rouse itself, and are left out of message counts. */
export const isOwnPost = (trigger: string): boolean => ["alert", "approval", "notice"].includes(trigger);

/** What the owner can do to a message, and in which states. */
export type MessageAction = "retry" | "skip";
export const ACTION_TAKES: Record<MessageAction, Status[]> = {
  retry: ["dead", "skipped"],
  skip: ["queued", "running", "asking", "replying", "dead"],
};

export interface Attempt {
  at: string;
  /** `agent:<id>` or `channel:<id>`. */
  subject: string;
  durationMs: number;
  error?: string;
}

/** The delivery of a reply to one channel. */
export interface Delivery extends Target {
  status: "waiting" | "sent" | "dead" | "skipped";
  sentParts: number;
  /** The chat that the service says it posted to. */
  sentTo?: string;
  /** The service's id for the last part. */
  postId?: string;
  /** The bot whose number that is. See `Channel.bot`. */
  bot?: string;
  /** When the quiet hours that delay it end. Computed on read, and never stored. */
  heldUntil?: string;
  error?: string;
}

export interface ToolCall {
  name: string;
  error?: string;
}

/** A message as the API shows it. Lists leave out a large payload. */
export interface MessageView extends InboundMessage {
  status: Status;
  trigger: string;
  agent: string | null;
  reply: string | null;
  error: string | null;
  /** Why the owner's message waits or has failed, as Rouse tells the owner. */
  notice: string | null;
  tokens: number;
  /** In US dollars; null when it is unknown. */
  costUsd: number | null;
  /** The model that answered last. */
  model: string | null;
  warnings: string[];
  /** The latest attempts, oldest first. */
  attempts: Attempt[];
  deliveries: Delivery[];
  toolCalls: ToolCall[];
  /** Each answer of the model that called tools. Lists leave it out. */
  steps?: StepView[];
  /** What the model was last told, unless a step has that. Lists leave it out. */
  told?: PromptView;
  /** The reply's Markdown, parsed. Only a session's list has it, on request. */
  replyMarkup?: Markup[];
  /** The message whose turn this one was folded into. */
  digestOf: string | null;
  /** On a digest's first message: the ids of the other members, and the start of the combined prompt. */
  digest: { members: string[]; text: string } | null;
  endedAt: string | null;
}

/** What a list shows of a message, with only the start of its text and reply. */
export type MessageSummary = Pick<
  MessageView,
  "id" | "chatId" | "status" | "trigger" | "timestamp" | "text" | "reply" | "error"
>;

export interface MessagePage<Message = MessageView> {
  messages: Message[];
  nextCursor: string | null;
}
