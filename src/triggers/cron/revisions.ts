import type { Work } from "../../durable/alarm-loop.ts";
import { attempt } from "../../durable/attempt.ts";
import { Queue } from "../../durable/queue.ts";
import type { Store } from "../../platform/store.ts";
import type { App } from "../../types/app.ts";
import type { Revision } from "../../types/objects.ts";

export interface RunRef {
  sessionId: string;
  id: string;
}

/** Tells the session of a job's last run, which may still wait there, what has become of the job. */
export class Revisions {
  readonly #queue: Queue<{ run: RunRef; revision: Revision }>;

  constructor(
    private readonly app: App,
    store: Store,
  ) {
    this.#queue = new Queue(store, "revisions");
  }

  add(run: RunRef, revision: Revision): void {
    this.#queue.push(`session:${run.sessionId}`, { run, revision });
  }

  work(): Work[] {
    return this.#queue.work(async (queued) => {
      const { lane, tries, item } = queued;
      const run = (): Promise<void> =>
        this.app.object("session", item.run.sessionId).revise(item.run.id, item.revision);
      this.#queue.settle(queued, (await attempt(this.app.config, { subject: lane, tries, run })).next);
    });
  }
}
