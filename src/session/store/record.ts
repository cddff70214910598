import { firstTry, type Tries } from "../../durable/retry.ts";
import type { MarkedText } from "../../lib/text.ts";
import { iso } from "../../lib/time.ts";
import type { Store } from "../../platform/store.ts";
import type { App } from "../../types/app.ts";
import type { Destination } from "../../types/destination.ts";
import { destinationOf, mistakeIn } from "../../types/destination.ts";
import type { Exposure } from "../../types/exposure.ts";
import type { Attempt, Choice, Delivery, Envelope, MessageView, Status, ToolCall } from "../../types/message.ts";
import type { Spent } from "../../types/usage.ts";

/** What has happened to a message since. */
export interface Progress {
  tries: Tries;
  attempts: Attempt[];
  deliveries: Delivery[];
  toolCalls: ToolCall[];
  tokens: number;
  /** Those of them that its earlier endings told the bus of. */
  reportedTokens?: number;
  /** Null if the cost of any call is unknown. */
  costUsd?: number | null;
  model?: string;
  /** What each agent has used since the message last ended. */
  spent?: Record<string, Spent>;
  /** What the owner named with a retry. */
  chosen?: Choice;
  agent?: string;
  reply?: MarkedText;
  error?: string;
  /** Where its deliveries stand in the replies, by lane. */
  places?: Record<string, number>;
  /** The checksum of each channel's settings as its delivery was queued. */
  settings?: Record<string, string | undefined>;
  /** The checksum of how its reply was split, for each channel that has had only some of the parts. */
  splits?: Record<string, string>;
  /** How often the owner asked for a retry. */
  revivals?: number;
  /** The agents whose budgets have counted the turn, each with its failures that count towards the five. */
  held?: Record<string, { strikes: number }>;
  /** In place of `held`, from the first release: `agent` has counted it. */
  counted?: boolean;
  /** The run was replaced or withdrawn during its turn, so a failure ends it. */
  replaced?: boolean;
  /** What was run through `turn.once`, by name. */
  writes?: Record<string, { result?: unknown; isUnderWay?: true }>;
  /** Set once the turn has stored steps. `writer` is the last agent to call a tool that writes. */
  steps?: { count: number; writer?: string };
  /** The `approve` lists of all agents that have held the turn. */
  approve?: string[];
  /** It has asked for approval and had its answer, so a newer run does not replace it. */
  isDecided?: boolean;
  /** The session's conversation as the turn was last tried. Unset for the first. */
  conversation?: string;
  exposure?: Exposure;
  askedAt?: string;
  /** What `include` adds to its text, kept until the turn has its reply. */
  briefing?: MarkedText;
  /** The most characters for that, once a model has found it too long. */
  briefingRoom?: number;
  /** On a digest's first message: the others in its turn, and the start of their joint text. */
  members?: string[];
  digestText?: MarkedText;
  /** On those others: the first. */
  digestOf?: string;
}

export interface StoredMessage extends Envelope {
  /** Its place in the order of arrival. */
  seq: number;
  status: Status;
  /** A digest's turn waits until then. */
  heldUntil: number;
  endedAt: number | null;
  progress: Progress;
}

const KEPT_ATTEMPTS = 20;

export const freshProgress = (): Progress => ({
  tries: firstTry(),
  attempts: [],
  deliveries: [],
  toolCalls: [],
  tokens: 0,
});

export const awaitsTurn = ({ status }: Pick<StoredMessage, "status">): boolean =>
  status === "queued" || status === "running";

/**
 * Stored steps were made for a whole digest. So once its other messages have asked, died or been skipped with it, they
 * stay so until its turn asks or ends again.
 */
export const isBoundTo = (leader: StoredMessage, { progress }: StoredMessage): boolean =>
  leader.progress.steps !== undefined && progress.digestOf === leader.message.id;

/** A trigger's destination, as a command changed it at that time. It holds for the messages from before. */
export type Revised = Choice & { at: string };

export const revisedKey = (trigger: string): string => `revised:${trigger}`;

/** What the owner named with a retry comes first, for as long as the config has it. */
export function destinationFor({ app, store }: { app: App; store: Store }, stored: StoredMessage): Destination {
  const { at = "", ...revised } = store.get<Revised>(revisedKey(stored.handling.trigger)) ?? {};
  const { chosen = {} } = stored.progress;
  return destinationOf(app, stored, {
    ...(stored.message.timestamp <= at && revised),
    ...(!mistakeIn(app.config, chosen) && chosen),
  });
}

export const textOf = ({ message, handling }: Envelope): MarkedText => ({
  text: message.text,
  outside: handling.outside ?? [],
});

export function noteAttempt(progress: Progress, attempt: Attempt): void {
  progress.attempts = [...progress.attempts, attempt].slice(-KEPT_ATTEMPTS);
}

export function viewOf({ message, handling, status, progress, endedAt }: StoredMessage, raw: string): MessageView {
  return {
    ...message,
    raw: JSON.parse(raw),
    status,
    trigger: handling.trigger,
    agent: progress.agent ?? handling.agent ?? null,
    reply: progress.reply?.text ?? null,
    error: progress.error ?? null,
    tokens: progress.tokens,
    costUsd: progress.costUsd ?? null,
    model: progress.model ?? null,
    warnings: handling.warnings ?? [],
    attempts: progress.attempts,
    deliveries: progress.deliveries,
    toolCalls: progress.toolCalls,
    digestOf: progress.digestOf ?? null,
    digest: progress.members?.length ? { members: progress.members, text: progress.digestText?.text ?? "" } : null,
    endedAt: endedAt === null ? null : iso(endedAt),
  };
}
