import type { Config } from "../config/load.ts";
import { DAY } from "../lib/time.ts";
import type { Store } from "../platform/store.ts";
import type { Problem } from "../types/problem.ts";
import type { Work } from "./alarm-loop.ts";
import { attempt } from "./attempt.ts";
import { Queue } from "./queue.ts";

interface Sender<Call> {
  send(call: Call, signal: AbortSignal): Promise<unknown>;
  /** Called for each success, and for each failure that is a problem. */
  onTried?(problem: Problem | undefined): void;
}

/** Stored calls that are safe to repeat. Each lane's are made in order, and retried for `retentionDays`. */
export class Outbox<Call> extends Queue<Call> {
  /** The store needs `queueTable(table)`. */
  constructor(
    private readonly config: Config,
    store: Store,
    table: string,
    private readonly sender: Sender<Call>,
  ) {
    super(store, table);
  }

  sending(): Work[] {
    return this.work(async (queued) => {
      const { lane, item, tries } = queued;
      // A dropped call would go unnoticed, so failures count only after the retention period.
      const strikes = Date.now() < tries.since + this.config.retentionDays * DAY ? 0 : tries.strikes;
      const run = (signal: AbortSignal): Promise<unknown> => this.sender.send(item, signal);
      const outcome = await attempt(this.config, { subject: lane, tries: { ...tries, strikes }, run });
      this.settle(queued, outcome.next);
      this.sender.onTried?.(outcome.ok ? undefined : outcome.problem);
    });
  }
}
