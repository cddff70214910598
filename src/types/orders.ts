// Orders are what the owner adds without editing the config: watches, mutes and follow-ups.

import type { Envelope, Handling } from "./message.ts";
import type { TriggerEntry } from "./trigger.ts";

export const ORDER_KINDS = ["watches", "mutes", "followups"] as const;
export type OrderKind = (typeof ORDER_KINDS)[number];

export type StoredWatch = TriggerEntry & { type: string; url: string; every: string };

/** It applies to what arrives from `createdAt` until `until`. All times here are in ISO 8601. */
export interface MuteView {
  id: string;
  trigger: string;
  when?: string;
  until?: string;
  createdAt: string;
}

export interface FollowUpView {
  id: string;
  trigger: string;
  when: string;
  by: string;
  since: string;
  text: string;
  state: "waiting" | "met" | "missed" | "unknown";
  createdAt: string;
  endedAt?: string;
  /** Why the state is `unknown`. */
  reason?: string;
}

/** What a `when` would have matched among a trigger's stored arrivals. */
export interface Preview {
  matched: number;
  total: number;
  days: number;
  /** The newest that matched. `id` is the arrival's. */
  examples: { id: string; at: string; text: string }[];
  /** Arrivals that could not be tested, such as those whose payload was not kept. */
  unjudged: number;
}

/** `savedUsd` is null if the cost of a turn is not known. */
export type MutePreview = Preview & { savedUsd: number | null };

/** The turn that makes an order, and so the chat that gets its posts. */
export interface Maker extends Pick<Handling, "agent" | "replyTo"> {
  sessionId: string;
  /** The turn has read outside text. */
  isFenced: boolean;
}

export interface FollowUpRule {
  when: string;
  /** The top fields in `when` that a recent payload had when the follow-up was made. */
  knownFields?: string[];
}

/** What each arrival is tested against. */
export interface OrdersInForce {
  mutes: MuteView[];
  followups: (Pick<FollowUpView, "id" | "trigger" | "since" | "createdAt"> & FollowUpRule & { hasDoubt: boolean })[];
}

/** An arrival that meets a follow-up. With a `doubt`, it may have. */
export interface Match extends Pick<FollowUpView, "id" | "createdAt"> {
  at: string;
  doubt?: string;
}

/** Tests a message against the follow-ups, and gives the reason if it is muted. `raw` reads its payload as JSON. */
export type Screen = (envelope: Envelope, raw: () => string) => Promise<string | undefined>;

export interface ArrivalSearch {
  trigger?: string;
  query?: string;
  since?: string;
}

type Answer<Value> = Value | Promise<Value>;

/** The arrivals object holds the orders too. Without `by`, the owner is using the API. */
export interface OrderKeeper {
  /** `isolate` names the caller, which keeps the answer for some seconds. */
  ordersInForce(isolate: string): OrdersInForce;
  noteMatches(matches: Match[]): Answer<void>;
  /** Without those whose id a watch in the file has taken. */
  storedWatches(): StoredWatch[];
  listOrders(kind: OrderKind): object[];
  /** Throws what `addOrder` would. It fetches nothing. */
  checkOrder(kind: OrderKind, input: object, by?: Maker): void;
  previewOrder(kind: OrderKind, input: object, by?: Maker): Answer<object>;
  addOrder(kind: OrderKind, input: object, by?: Maker): Answer<object>;
  removeOrder(kind: OrderKind, id: string): Answer<object>;
  /** The rest serve the skill `triggers`. Their results hold outside text. */
  describeTriggers(trigger?: string): Answer<string>;
  describePost(quoted: string): Answer<string | undefined>;
  explainArrivals(search: ArrivalSearch): Answer<string>;
  explainArrival(id: string): Answer<string>;
  replayArrival(id: string): Answer<object>;
}

/** Remembers when the orders last could not be reached. It has to be another object than theirs. */
export interface GapsObject {
  note(until: number): void;
  lastEnd(): number;
}
