import type { MarkedText } from "../lib/text.ts";
import type { FileRef } from "./file.ts";
import type { StepView } from "./step.ts";

/** Where the owner's words go, unless they answer another session's post. */
export const MAIN_SESSION = "main";

export interface InboundMessage {
  /** Comes from the event, so that a repeat has the same id. */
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

/** What a turn may do. Whatever the turn makes, such as a job, has no more. */
export interface Rights {
  /** The only skills that it may use. Left out, it has all of the agent's. */
  skills?: string[];
  /** The only Gmail accounts that it may reach. Left out, it reaches all. */
  accounts?: string[];
  /** The tools that need approval, besides those that its agent lists. */
  approve?: string[];
}

/** An agent and channels. What is left out falls to the session, and then to the first in the config. */
export interface Choice {
  agent?: string | null;
  replyTo?: Handling["replyTo"] | null;
}

/** What a post that asks carries besides its text. Unless `isWhole`, it shows only the start of the input. */
export interface PostedRequest {
  id: string;
  expiresAt: number;
  isWhole: boolean;
}

export interface MailRef {
  id: string;
  thread: string;
}

/** What a trigger says about how its message is to be handled. */
export interface Handling extends Rights {
  /** `cron:<id>`, `webhook:<id>`, `gmail:<id>`, `watch:<id>`, `event:<id>`, `owner`, `alert` or `approval`. */
  trigger: string;
  /** The key of the trigger's rule that matched. */
  rule?: string;
  /** As they were when it arrived. Today's config comes first. */
  agent?: string;
  replyTo?: string | (string | Target)[];
  /** Of a job that a turn made: that turn's trigger. The job never has a skill that the trigger has lost. */
  madeBy?: string;
  /** The job that its skills come from is in the config file, so removing it there revokes them. */
  inFile?: boolean;
  /** Its text is posted as it is, with no model. */
  isReminder?: boolean;
  /** The most earlier turns that it sees, for a job that is not in the config file. */
  history?: number;
  /** It is skipped if its trigger is disabled in the config, or gone from it, before its turn. */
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
  files?: FileRef[];
  mail?: MailRef;
  /** A template named its session, which so stands for one subject. */
  isTopic?: boolean;
  /** It ends its session's history, and no agent hears of it. */
  resets?: boolean;
  /** The patterns of the triggers whose messages are added to its text. */
  include?: string[];
  /** Its text asks the owner for this approval. */
  asksFor?: PostedRequest;
}

/** A message as its session takes it, without its payload. It never changes. */
export interface Envelope {
  message: Omit<InboundMessage, "raw">;
  handling: Handling;
}

export const STATUSES = ["queued", "running", "asking", "replying", "done", "silent", "skipped", "dead"] as const;
export type Status = (typeof STATUSES)[number];

export const UNFINISHED: Status[] = ["queued", "running", "asking", "replying"];
export const ENDED: Status[] = ["done", "silent", "skipped", "dead"];

export const isUnfinished = (status: Status): boolean => UNFINISHED.includes(status);

/** The trigger whose rights a message has. A job that a turn made has those of that turn's trigger. */
export const originOf = ({ madeBy, trigger }: Handling): string => madeBy ?? trigger;

/** Alerts and requests for approval are Rouse's own words, and are left out of the counts of messages. */
export const isOwnPost = (trigger: string): boolean => trigger === "alert" || trigger === "approval";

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

/** A reply's way to one channel. */
export interface Delivery extends Target {
  status: "waiting" | "sent" | "dead" | "skipped";
  sentParts: number;
  /** The chat that the service says it posted to. */
  sentTo?: string;
  /** The service's name for the last part. */
  postId?: string;
  /** When the quiet hours that hold it end. Worked out as it is read, and never stored. */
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
  /** The message whose turn this one was folded into. */
  digestOf: string | null;
  /** On the first message of a digest: the ids of the others, and the start of what the agent was told of them all. */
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
