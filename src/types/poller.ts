import type { Portable } from "./backup.ts";
import type { Agenda, TimeRange } from "./calendar.ts";
import type { TriggerEntry } from "./trigger.ts";

export interface PollState {
  lastCheck?: string;
  nextCheck?: string;
  /** Why the last check failed. */
  error?: string;
}

/** A callback request from a source, not yet verified. */
export interface Callback {
  headers: [string, string][];
  body: string;
}

export interface CallbackAnswer {
  status: number;
  body?: string;
}

export interface PollerObject extends Portable {
  /** Called only on the poller without a trigger, which forwards the tick to the pollers that need it. */
  makeRound(): Promise<void>;
  /** Applies new settings, and restores a lost alarm. */
  tick(): Promise<void>;
  state(): PollState;
  /** Checks now, and throws the cause of a failure. */
  check(): Promise<{ found: number }>;
  /** What a check would see. */
  preview(): Promise<object>;
  /** The same for an entry that is not added yet. */
  previewEntry(entry: TriggerEntry): Promise<object>;
  /** Takes the entry of a stored watch, or gives it up. */
  adopt(entry: TriggerEntry | null): Promise<void>;
  /** The events of a calendar watch. It stores nothing. */
  agenda(range: TimeRange): Promise<Agenda>;
  receive(callback: Callback): Promise<CallbackAnswer>;
}

/** One watch in `GET /api/watches`. */
export interface WatchView extends PollState {
  id: string;
  name?: string;
  type: string;
  every: string;
  enabled: boolean;
  source: "file" | "api" | "agent";
  /** Only for a stored watch. */
  url?: string;
}
