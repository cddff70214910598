import { firstTry, type Tries } from "../../durable/retry.ts";
import type { MarkedText } from "../../lib/text.ts";
import type { Charge } from "../../types/gate.ts";
import type { Attempt, Choice, Delivery, Target, ToolCall } from "../../types/message.ts";
import type { Problem } from "../../types/problem.ts";
import type { PromptView, Step } from "../../types/step.ts";
import type { Spent, UsageLine } from "../../types/usage.ts";

/** What has happened to a message since it arrived. Each part has one lifetime. */
export interface Progress {
  run: RunState;
  turn: TurnState;
  delivery: DeliveryState;
  usage: UsageState;
  reply?: MarkedText;
  error?: string;
}

/** The message's state in the queue. A manual retry resets it. */
export interface RunState {
  tries: Tries;
  /** The last agent that handled the message. */
  agent?: string;
  /** Failures that count towards `MAX_ATTEMPTS`, for each agent whose budget has counted the turn. */
  strikes?: Record<string, number>;
  /** The subject of the problem that it waits for. */
  waitsFor?: string;
  waitsWith?: Pick<Problem, "kind" | "code" | "fix">;
  /** The causes of its wait that the owner knows of. */
  told?: string[];
  /** The last line that told the owner why it waits or has failed. */
  notice?: string;
  /** Where the owner approved its call on a node, or sent `/retry`. They are told there if it ends with no reply. */
  awaitedAt?: Target[];
  /** The destination that the owner chose at a manual retry. */
  chosen?: Choice;
  /** A job's run was replaced or withdrawn during its turn, so a failure ends it. */
  replaced?: boolean;
  /** The briefing's character limit, set after a model found it too long. */
  briefingRoom?: number;
  /** The attempts at reading its next voice note or text file. */
  reading?: { attempts: number; due: number };
  /** Where the text of each file stands in the message's text, for later replies to the same post. */
  read?: { ref: string; from: number; to: number }[];
  /** The first message of the digest that it went out with. */
  digestOf?: string;
}

/** What the turn has seen and done. A manual retry keeps it once the turn has begun. */
export interface TurnState {
  askedAt?: string;
  /** Unset for the session's first conversation. */
  conversation?: string;
  /** The skills that the turn began with. It never gains more. */
  skills?: string[];
  /** Whether outside text started the turn. */
  isFromOutside?: boolean;
  /** The turn shares history only with turns of the same mail thread. */
  thread?: string;
  /** The `seq` at which the turn's history began. */
  historyFrom?: number;
  /** Whether the turn has read outside text. */
  hasOutside?: boolean;
  /** The combined `approve` lists of all agents that have handled the turn. */
  approve?: string[];
  /** What `include` adds to its text. Once the turn has its reply, a shorter form is kept for questions. */
  briefing?: MarkedText;
  /** For a digest: the other messages, and the start of the combined text. */
  members?: string[];
  digestText?: MarkedText;
  /** Set once it has stored steps. `agent` made the last one, and `writer` the last one that writes. */
  steps?: { count: number; agent: string; writer?: string } & Pick<Step, "node">;
  /** What the model was last told, until a step stores that. */
  told?: PromptView;
  /** Its last step has asked for approval, and has calls left to run. */
  hasPendingCalls?: boolean;
  /** The owner has asked to change one of its requests. That gives it no rights. */
  isRevised?: boolean;
  /** What was run through `turn.once`, by name. */
  writes?: Record<string, { result?: unknown; isUnderWay?: true }>;
}

/** The state of the reply's delivery. */
export interface DeliveryState {
  deliveries: Delivery[];
  /** By channel. */
  queued?: Record<string, QueuedDelivery>;
}

export interface QueuedDelivery {
  /** The queue that it is in, and its place there. */
  queue: string;
  place: number;
  /** The checksum of the channel's settings when the reply was queued. */
  settings?: string;
  /** The checksum of how the reply was split, once some of the parts have gone out. */
  split?: string;
  /** The posts of a request's parts before the last. A reply to any of them is a reply to the request. */
  earlierPosts?: string[];
}

/** What the message has used. Nothing resets it. */
export interface UsageState {
  attempts: Attempt[];
  toolCalls: ToolCall[];
  tokens: number;
  /** The tokens already reported to the bus when the message ended before. */
  reportedTokens?: number;
  /** Null if the cost of any call is unknown. */
  costUsd?: number | null;
  model?: string;
  /** What each agent has used since the message last ended. */
  spent?: Record<string, Spent>;
  /** Usage not yet reported to the bus. */
  unreported?: UsageLine[];
  /** The day on which the totals count it. */
  day?: string;
  /** What the agents' gates may not have counted yet. */
  charges?: (Charge & { agent: string })[];
  /** The id of the last cost that a node reported late. */
  lastLateCost?: string;
  manualRetries?: number;
  /** An agent that runs its own tools has been given the turn. */
  mayHaveActed?: boolean;
}

const KEPT_ATTEMPTS = 20;
const KEPT_TOOL_CALLS = 100;

export const freshProgress = (): Progress => ({
  run: { tries: firstTry() },
  turn: {},
  delivery: { deliveries: [] },
  usage: { attempts: [], toolCalls: [], tokens: 0 },
});

/** A turn with a stored step or write may have had side effects, so it resumes and never restarts. */
export const hasBegun = ({ steps, writes = {} }: TurnState): boolean =>
  steps !== undefined || Object.keys(writes).length > 0;

/** Such a turn has a line of its own, since the owner's decision need not wait for other messages. */
export const isBackFromAsking = ({ hasPendingCalls, steps }: TurnState): boolean =>
  Boolean(hasPendingCalls || steps?.node);

/** Unset until that agent's budget has counted the turn. */
export const strikesOf = ({ strikes = {} }: RunState, agent: string): number | undefined =>
  Object.hasOwn(strikes, agent) ? strikes[agent] : undefined;

export function noteAttempt(usage: UsageState, attempt: Attempt): void {
  usage.attempts = [...usage.attempts, attempt].slice(-KEPT_ATTEMPTS);
}

export function noteToolCall(usage: UsageState, call: ToolCall): void {
  usage.toolCalls = [...usage.toolCalls, call].slice(-KEPT_TOOL_CALLS);
}
