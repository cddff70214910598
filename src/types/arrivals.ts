import type { Portable } from "./backup.ts";

export const OUTCOMES = ["accepted", "filtered", "refused"] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface MessageRef {
  sessionId: string;
  messageId: string;
}

/** What was made of an accepted arrival, by the config of its time. */
export interface Routing extends MessageRef {
  agent: string;
  model?: string;
  price?: { input: number; output: number; cacheRead?: number; cacheWrite?: number };
  channels: string[];
  digest?: string;
  textChecksum: string;
}

/** All of an arrival but its payload. With that, it can be decided again. */
export interface ArrivalContext {
  /** The arrival, with null where the payload stood. */
  arrival: { scope: object; raw: object | null };
  roots: string[];
  /** The root that is the payload. */
  root: string;
  /** The key under which the message's `raw` has the payload too, or "" if `raw` is the payload. */
  rawKey?: string;
  /** A checksum of each setting that decided what its trigger heard. */
  source?: Record<string, string>;
}

/** An arrival as the API shows it. */
export interface ArrivalView extends Partial<Routing> {
  id: string;
  trigger: string;
  at: string;
  event: string;
  outcome: Outcome;
  reason?: string;
  /** Set for an hour's arrivals with one reason that were only counted. `at` is then the last one's. */
  count?: number;
  /** The first message that a replay made of a filtered one. */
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

/** What a request showed of its trigger's secret. `unchecked` is any refusal that says nothing of the secret. */
export type ProofResult = "held" | "mismatch" | "unchecked";

/** How a trigger's `when` expressions ran. It is empty if each gave true or false. */
export interface FilterRun {
  failure?: "missing_field" | "error";
  error?: string;
}

/** What the object is told of an arrival. */
export interface ArrivalRecord {
  /** Tells a repeated call from a second arrival. */
  key: string;
  trigger: string;
  at: number;
  event: string;
  outcome: Outcome;
  reason?: string;
  routing?: Routing;
  /** Unset if it says nothing of whether the sender's deliveries pass. */
  proof?: ProofResult;
  filter?: FilterRun;
  /** Set when it is only to be counted. */
  count?: number;
  /** As JSON. `payload` is left out where the session has it, and `bytes` counts it all the same. */
  kept?: { context: string; payload?: string; bytes: number };
}

export interface ArrivalQuery {
  trigger?: string;
  outcome?: Outcome;
  since?: number;
  cursor?: number;
  limit: number;
  withPayloads?: boolean;
}

export interface ArrivalSummary {
  /** By trigger, for about the last 24 hours. `lastReason` is that of the last one that was filtered or refused. */
  triggers: Record<string, Record<Outcome, number> & { lastAt: string; lastReason: string | null }>;
}

type Answer<Value> = Value | Promise<Value>;

/** A payload travels as JSON, which is far quicker between objects than its values are. */
export type StoredArrival = Omit<ArrivalView, "payload" | "text"> & { payloadJson?: string };

export interface ArrivalsObject extends Portable {
  record(records: ArrivalRecord[]): Answer<void>;
  /** Newest first. */
  list(query: ArrivalQuery): { arrivals: StoredArrival[]; nextCursor: string | null };
  find(id: number): StoredArrival | undefined;
  noteReplay(id: number, message: MessageRef): void;
  summary(): Answer<ArrivalSummary>;
  /** Takes in a new config, and replaces a lost alarm. */
  tick(): Answer<void>;
}
