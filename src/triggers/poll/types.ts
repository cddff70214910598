import type { App } from "../../types/app.ts";
import type { Callback, CallbackAnswer } from "../../types/poller.ts";

/** Arrivals, and the cursor that covers them. They are stored together, and each must fit a row of 2 MB. */
export interface Found<Heard> {
  arrivals: Heard[];
  /** Comes back at the next check. */
  cursor: unknown;
  /** The time until that, if it is not `everyMs`. */
  waitMs?: number;
}

export interface PollContext<Heard> {
  app: App;
  /** Stores what must last even if the rest of the check fails. */
  keep(found: Found<Heard>): void;
}

/** A trigger that asks. Each entry gets an object, whose alarm loop checks it, retries, and reports a failure. */
export interface Poll<Trigger, Heard> {
  everyMs(entry: Trigger): number;
  /** What the cursor is a place in, such as a URL. When that changes, the cursor is dropped. */
  source(entry: Trigger, app: App): string;
  /** What an earlier release took for the source. A cursor that it stored is kept. */
  formerSource?(entry: Trigger): string;
  /** Has 30 s and 25 outside requests. */
  check(entry: Trigger, cursor: unknown, signal: AbortSignal, context: PollContext<Heard>): Promise<Found<Heard>>;
  /** Whether a failure with this code means only that what is awaited is not there. The checks then keep their pace. */
  isMiss?(entry: Trigger, code: string): boolean;
  /** What a check would see, for the owner to read. */
  preview?(entry: Trigger, signal: AbortSignal, app: App): Promise<object>;
  /** For a source that calls back, which it may do during a check. */
  receive?(entry: Trigger, cursor: unknown, callback: Callback, context: PollContext<Heard>): Promise<CallbackAnswer>;
  /** The cursor as an export has it, if it holds a secret or what is true of this host alone. */
  portable?(cursor: unknown): unknown;
  /** The entry is disabled or gone, or has another source. Undoes what checks set up, and gives the cursor to keep. */
  end?(cursor: unknown, signal: AbortSignal): Promise<unknown>;
}
