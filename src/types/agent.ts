import type { MarkedText } from "../lib/text.ts";
import type { Emit } from "./event.ts";
import type { FileRef } from "./file.ts";
import type { Handling, InboundMessage, MailRef, Target, ToolCall } from "./message.ts";
import type { Prompt, TurnSteps } from "./step.ts";

/** What a call to a model used. `tokens` is the sum, or all that is known. */
export interface Usage {
  tokens: number;
  inputTokens: number;
  outputTokens: number;
  /** The part of `inputTokens` that was read from the provider's cache, and the part that was written to it. */
  cacheReadTokens?: number;
  cacheWriteTokens?: number;
  /** As the provider reports it. Without it, the agent's `price` applies. */
  costUsd: number;
}

export interface EarlierTurn {
  prompt: MarkedText;
  reply: MarkedText;
  trigger: string;
  askedAt: string;
}

export interface Turn {
  message: InboundMessage;
  handling: Handling;
  /** What the agent is asked: the message's text, or a whole digest. */
  prompt: MarkedText;
  /** The pictures and PDFs of the message, or of a whole digest. */
  files(): FileRef[];
  /** The mail that started the turn, or all mails of a digest. */
  mails(): MailRef[];
  /** How often this agent has failed at the turn. */
  failures: number;
  /** An agent that runs its own tools has had this turn before, and may have done part of it. */
  isRepeat?: boolean;
  /** The id of the agent that takes the turn. */
  agent: string;
  /** When the agent was asked, in ISO 8601. It stays the same once the turn has steps. */
  askedAt: string;
  /** The skills that both the stored message and today's config allow. */
  skills: string[];
  targets: Target[];
  /** An idempotency key. It is the same for automatic retries, and changes at a manual retry. */
  key: string;
  /** Unset until the session is reset, and new after each reset. */
  conversation?: string;
  /** Set if outside text started the turn. It may share history only with turns of the same scope. */
  historyScope?: string;
  /** The session's earlier turns, oldest first, within the history limits. */
  history(): EarlierTurn[];
  /** Call when `history()` is too long for the model. Shortens it for later turns too. False if it is empty. */
  shortenHistory(): boolean;
  /** True while nothing in its prompt, history, files or tool results has come from outside. */
  isClean(): boolean;
  noteOutsideText(): void;
  /** Asks the agent's gate. If the budget is spent or Rouse is paused, it throws, and the turn goes on later. */
  beforeModelCall(): Promise<void>;
  /** The options of a `custom` entry, with its secrets filled in. */
  options?: unknown;
  /** Aborts at the timeout, or when the message is skipped. */
  signal: AbortSignal;
  /** Stores an event for the bus. */
  emit: Emit<void>;
  /** Posts to `alertTo`, with no model. The same `id` posts once for this message. */
  notifyOwner(id: string, text: string): Promise<void>;
  /** What a model has done in this turn so far, in any attempt. */
  steps: TurnSteps;
  /** The patterns of the tools that need the owner's approval. */
  approve: string[];
  /** Runs a write once per message and `name`. A retry gets the first result, or an error if it was interrupted. */
  once<Result>(name: string, write: () => Promise<Result>): Promise<Result>;
  /** Records what the turn used, even if it later fails. */
  note(usage: Partial<Usage> & { model?: string; toolCall?: ToolCall; told?: Prompt }): void;
}

export interface Agent {
  /** Returns the reply, or throws a `RouseError` whose `kind` says how to retry. */
  run(turn: Turn): Promise<string | MarkedText>;
  /** The most outside requests that this turn can make, at most 40. Default 1. */
  requests?(handling: Handling): number;
  /** For a built-in agent whose work outlives an attempt: ends that work, since the turn was given up. */
  cancel?(turn: TurnId): void;
}

export type TurnId = Pick<Turn, "key" | "conversation"> & { message: Pick<Turn["message"], "chatId" | "timestamp"> };

/** A turn for an agent that runs elsewhere and keeps its own history. */
export interface Task {
  /** With a suffix once the session has been reset, so that the agent starts afresh too. */
  sessionId: string;
  /** The same on each automatic retry. */
  key: string;
  instructions: string;
  text: string;
}

/** A node ignores the fields that it does not know. */
export interface NodeTask extends Task, Pick<Turn, "historyScope"> {
  /** In base64. Sent only to a node that has asked for pictures. */
  pictures?: { mediaType: string; data: string }[];
  /** Set once the task has asked for permission. */
  answer?: PermissionAnswer;
}

/** The message and the agent that a node's task is for. */
export interface TaskOrigin {
  chatId: string;
  messageId: string;
  agent: string;
}

/** A cost that a node reports after its attempt has ended. `id` tells a repeat of the report. */
export interface LateCost {
  id: string;
  costUsd: number;
}

/** A tool call that a node's agent waits to make. */
export interface PermissionRequest {
  id: string;
  /** The kind of tool, such as "execute" or "edit". */
  kind: string;
  title: string;
  input: Record<string, unknown>;
  folder: string;
  /** What the agent wrote before the call. */
  explanation: string;
}

export interface PermissionAnswer {
  id: string;
  isApproved: boolean;
  /** What the owner wrote with a denial. It becomes the next prompt. */
  reply?: string;
}

export interface Completion {
  reply: string;
  tokens?: number;
  costUsd?: number;
}

/** Where a node's task has got to. `answered` is the id of the last request whose answer reached the agent. */
export type TaskProgress = (Completion | { request: PermissionRequest }) & { answered?: string };
