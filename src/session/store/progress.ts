import { firstTry, type Tries } from "../../durable/retry.ts";
import type { MarkedText } from "../../lib/text.ts";
import type { Charge } from "../../types/gate.ts";
import type { Attempt, Choice, Delivery, ToolCall } from "../../types/message.ts";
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

/** The message's way through the queue. A manual retry starts it afresh. */
export interface RunState {
  tries: Tries;
  /** The agent that had it last. */
  agent?: string;
  /** The agents whose budgets have counted the turn, each with its failures that count towards the five. */
  strikes?: Record<string, number>;
  /** The subject of the problem that it waits for. */
  waitsFor?: string;
  /** What the owner named with a retry. */
  chosen?: Choice;
  /** A job's run was replaced or withdrawn during its turn, so a failure ends it. */
  replaced?: boolean;
  /** The most characters for a briefing, once a model has found it too long. */
  briefingRoom?: number;
  /** The first message of the digest that it went out with. */
  digestOf?: string;
}

/** What the turn has seen and done. A manual retry keeps it once the turn has begun. */
export interface TurnState {
  askedAt?: string;
  /** Unset for the session's first conversation. */
  conversation?: string;
  /** The skills that it began with. It never gains one. */
  skills?: string[];
  /** Outside text started it. */
  isFromOutside?: boolean;
  /** It shares history only with turns of the same mail thread. */
  thread?: string;
  /** The place in the order of arrival at which its history began. */
  historyFrom?: number;
  /** It has read outside text, so it is not clean. */
  hasOutside?: boolean;
  /** The `approve` lists of all agents that have held it. */
  approve?: string[];
  /** What `include` adds to its text, kept until the turn has its reply. */
  briefing?: MarkedText;
  /** Of a digest: the other messages, and the start of the joint text. */
  members?: string[];
  digestText?: MarkedText;
  /** Set once it has stored steps. `agent` made the last one, and `writer` the last one that writes. */
  steps?: { count: number; agent: string; writer?: string };
  /** Its last step has asked for approval, and has calls left to run. */
  hasPendingCalls?: boolean;
  /** What was run through `turn.once`, by name. */
  writes?: Record<string, { result?: unknown; isUnderWay?: true }>;
}

/** The reply's way to its channels. */
export interface DeliveryState {
  deliveries: Delivery[];
  /** By channel. */
  queued?: Record<string, QueuedDelivery>;
}

export interface QueuedDelivery {
  /** The queue that it is in, and its place there. */
  queue: string;
  place: number;
  /** The checksum of the channel's settings as it was queued. */
  settings?: string;
  /** The checksum of how the reply was split, once some of the parts have gone out. */
  split?: string;
}

/** What the message has used. Nothing resets it. */
export interface UsageState {
  attempts: Attempt[];
  toolCalls: ToolCall[];
  tokens: number;
  /** Those of them that its earlier endings told the bus of. */
  reportedTokens?: number;
  /** Null if the cost of any call is unknown. */
  costUsd?: number | null;
  model?: string;
  /** What each agent has used since the message last ended. */
  spent?: Record<string, Spent>;
  /** What the bus's totals have not been told of. */
  unreported?: UsageLine[];
  /** The day on which the totals count it. */
  day?: string;
  /** What the agents' gates may not have counted yet. */
  charges?: (Charge & { agent: string })[];
  manualRetries?: number;
}

const KEPT_ATTEMPTS = 20;
const KEPT_TOOL_CALLS = 100;

export const freshProgress = (): Progress => ({
  run: { tries: firstTry() },
  turn: {},
  delivery: { deliveries: [] },
  usage: { attempts: [], toolCalls: [], tokens: 0 },
});

/** A turn with a stored step or write may have changed the world, so it goes on and never starts again. */
export const hasBegun = ({ steps, writes = {} }: TurnState): boolean =>
  steps !== undefined || Object.keys(writes).length > 0;

/** Unset until that agent's budget has counted the turn. */
export const strikesOf = ({ strikes = {} }: RunState, agent: string): number | undefined =>
  Object.hasOwn(strikes, agent) ? strikes[agent] : undefined;

export function noteAttempt(usage: UsageState, attempt: Attempt): void {
  usage.attempts = [...usage.attempts, attempt].slice(-KEPT_ATTEMPTS);
}

export function noteToolCall(usage: UsageState, call: ToolCall): void {
  usage.toolCalls = [...usage.toolCalls, call].slice(-KEPT_TOOL_CALLS);
}
