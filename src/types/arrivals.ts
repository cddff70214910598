import type { Portable } from "./backup.ts";
import type { ChatReport, ChatStatus } from "./listening.ts";
import type { OrderKeeper } from "./orders.ts";

export const OUTCOMES = ["accepted", "filtered", "refused"] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface MessageRef {
  sessionId: string;
  messageId: string;
}

/** How an accepted arrival was routed, under the config of that time. */
export interface Routing extends MessageRef {
  agent: string;
  model?: string;
  price?: { input: number; output: number; cacheRead?: number; cacheWrite?: number };
  channels: string[];
  digest?: string;
  textChecksum: string;
}

/** An arrival without its payload. With the payload added back, it can be decided again. */
export interface ArrivalContext {
  /** The arrival, with null where the payload stood. */
  arrival: { scope: object; raw: object | null };
  roots: string[];
  /** The root that is the payload. */
  root: string;
  /** The key under which the message's `raw` has the payload too, or "" if `raw` is the payload. */
  rawKey?: string;
  /** A checksum of each setting that determines what the trigger receives. */
  source?: Record<string, string>;
}

/** An arrival as the API shows it. */
export interface ArrivalView extends Partial<Routing> {
  id: string;
  trigger: string;
  at: string;
  event: string;
  /** One line of outside text that says what it is about. */
  title?: string;
  outcome: Outcome;
  reason?: string;
  /** Set on a row that only counts one hour's arrivals with the same reason. `at` is the last arrival's time. */
  count?: number;
  /** The first message created by replaying a filtered arrival. */
  replayedAs?: MessageRef;
  /** Nothing was kept that could be shown or replayed. */
  payloadOmitted?: true;
  /** These three come only when payloads are asked for. `text` is the start of its message. */
  payload?: unknown;
  context?: ArrivalContext;
  text?: string;
}

export interface ArrivalPage {
  arrivals: ArrivalView[];
  nextCursor: string | null;
}

/** The result of checking a request's secret. `held` means verified, and `unchecked` refused for another reason. */
export type ProofResult = "held" | "mismatch" | "unchecked";

/** How a trigger's `when` expressions ran. It is empty if each gave true or false. */
export interface FilterRun {
  failure?: "missing_field" | "error";
  error?: string;
}

/** An arrival as it is sent to the arrivals object. */
export interface ArrivalRecord {
  /** An idempotency key: a repeated call has the same one. */
  key: string;
  trigger: string;
  at: number;
  event: string;
  title?: string;
  outcome: Outcome;
  reason?: string;
  routing?: Routing;
  /** Unset if the arrival says nothing about the sender's secret. */
  proof?: ProofResult;
  filter?: FilterRun;
  /** Set if the arrival is only counted, and not stored. */
  count?: number;
  /** As JSON. `payload` is omitted if the session stores it, but `bytes` still includes it. */
  kept?: { context: string; payload?: string; bytes: number };
}

export interface ArrivalQuery {
  trigger?: string;
  outcome?: Outcome;
  since?: number;
  /** From `searchWords`. Each must be in the event, the title or the reason. */
  words?: string[];
  cursor?: number;
  limit: number;
  withPayloads?: boolean;
}

export interface ArrivalSummary {
  /** By trigger, for about the last 24 hours. `lastReason` is that of the last one that was filtered or refused. */
  triggers: Record<string, Record<Outcome, number> & { lastAt: string; lastReason: string | null }>;
}

type Answer<Value> = Value | Promise<Value>;

/** Payloads travel as JSON strings, which pass between objects much faster than parsed values. */
export type StoredArrival = Omit<ArrivalView, "payload" | "text"> & { payloadJson?: string };

export interface ArrivalsObject extends Portable, OrderKeeper {
  record(records: ArrivalRecord[]): Answer<void>;
  /** Newest first. */
  list(query: ArrivalQuery): { arrivals: StoredArrival[]; nextCursor: string | null };
  find(id: number): StoredArrival | undefined;
  noteReplay(id: number, message: MessageRef): void;
  summary(): Answer<ArrivalSummary>;
  noteChat(channel: string, report: ChatReport): Answer<void>;
  /** The listening channels, by id. */
  chats(): Record<string, ChatStatus>;
  /** Applies a new config, and restores a lost alarm. */
  tick(): Answer<void>;
}
