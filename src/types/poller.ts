import type { Portable } from "./backup.ts";

export interface PollState {
  lastCheck?: string;
  nextCheck?: string;
  /** Why the last check failed. */
  error?: string;
}

/** A request from a source that calls back. It is not proven yet. */
export interface Callback {
  headers: [string, string][];
  body: string;
}

export interface CallbackAnswer {
  status: number;
  body?: string;
}

export interface PollerObject extends Portable {
  /** Only of the poller that has no trigger, which passes the minute's tick on to those that need it. */
  makeRound(): Promise<void>;
  /** Takes up new settings, and replaces a lost alarm. */
  tick(): Promise<void>;
  state(): PollState;
  /** Checks now, and throws the cause of a failure. */
  check(): Promise<{ found: number }>;
  /** What a check would see. */
  preview(): Promise<object>;
  receive(callback: Callback): Promise<CallbackAnswer>;
}

/** One watch in `GET /api/watches`. */
export interface WatchView extends PollState {
  id: string;
  name?: string;
  type: string;
  every: string;
  enabled: boolean;
}
