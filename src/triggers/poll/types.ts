import type { RouseError } from "../../lib/errors.ts";
import type { App } from "../../types/app.ts";
import type { Agenda, TimeRange } from "../../types/calendar.ts";
import type { Callback, CallbackAnswer } from "../../types/poller.ts";

/** Arrivals, and the cursor that covers them. They are stored together, and each must fit a row of 2 MB. */
export interface Found<Incoming> {
  arrivals: Incoming[];
  /** Passed to the next check. */
  cursor: unknown;
  /** The time until the next check, if it is not `everyMs`. */
  waitMs?: number;
  /** The next check comes no later than this, even if the rest of this one fails. */
  wakeAt?: number;
  /** Part of the source is unusable. The owner is alerted, and checks go on as usual. */
  problem?: RouseError;
}

export interface PollContext<Incoming> {
  app: App;
  /** Stores what must last even if the rest of the check fails. */
  keep(found: Found<Incoming>): void;
}

/** A trigger that polls. Each entry gets an object whose alarm loop runs checks, retries and reports failures. */
export interface Poll<Trigger, Incoming> {
  everyMs(entry: Trigger): number;
  /** Identifies the source, such as a URL. When it changes, the cursor is dropped. */
  source(entry: Trigger, app: App): string;
  /** How an earlier release identified the source, so that its cursor is kept. */
  formerSource?(entry: Trigger): string;
  /** Has 30 s and 25 outside requests. */
  check(entry: Trigger, cursor: unknown, signal: AbortSignal, context: PollContext<Incoming>): Promise<Found<Incoming>>;
  /** Whether this error code only means that the awaited content is absent. Such a failure causes no backoff. */
  isMiss?(entry: Trigger, code: string): boolean;
  /** What a check would see, for the owner to read. */
  preview?(entry: Trigger, signal: AbortSignal, app: App): Promise<object>;
  /** For a calendar: its events in a range. */
  agenda?(entry: Trigger, cursor: unknown, range: TimeRange, app: App): Promise<Agenda | undefined>;
  /** For a source that calls back, which it may do during a check. */
  receive?(
    entry: Trigger,
    cursor: unknown,
    callback: Callback,
    context: PollContext<Incoming>,
  ): Promise<CallbackAnswer>;
  /** The cursor to export, if it holds secrets or host-specific data. */
  portable?(cursor: unknown): unknown;
  /** Called when the entry is disabled, removed or has a new source. Cleans up, and returns the cursor to keep. */
  end?(cursor: unknown, signal: AbortSignal): Promise<unknown>;
}
