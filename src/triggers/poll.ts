/** A trigger that asks. Each entry gets an object, whose alarm loop checks it, retries, and reports a failure. */
export interface Poll<Trigger, Heard> {
  everyMs(entry: Trigger): number;
  /** What the cursor is a place in, such as a URL. When that changes, the cursor is dropped. */
  source(entry: Trigger): string;
  /**
   * Has 30 s and 25 outside requests to find up to 500 arrivals.
   * The `cursor` that it gives is stored once they are, and comes back next time.
   */
  check(entry: Trigger, cursor: unknown, signal: AbortSignal): Promise<{ arrivals: Heard[]; cursor: unknown }>;
}
