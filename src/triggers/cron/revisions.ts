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

/** Tells a job's session, where its runs may still wait, what has become of the job. */
export class Revisions {
  readonly #queue: Queue<Revision>;

  constructor(
    private readonly app: App,
    store: Store,
  ) {
    this.#queue = new Queue(store, "revisions");
  }

  /** Each session has a lane. */
  add(session: string, revision: Revision): void {
    this.#queue.push(session, revision);
  }

  work(): Work[] {
    const lanes = this.#queue.work(async (queued) => {
      const { lane, tries, item } = queued;
      const run = (): Promise<void> => this.app.object("session", lane).revise(item);
      this.#queue.settle(queued, (await attempt(this.app.config, { subject: lane, tries, run })).next);
    });
    // A session may have the name of one of the scheduler's own lanes.
    return lanes.map((work) => ({ ...work, lane: `session:${work.lane}` }));
  }
}
