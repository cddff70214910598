import { FanOut } from "../durable/fan-out.ts";
import { iso } from "../lib/time.ts";
import type { Store } from "../platform/store.ts";
import type { App } from "../types/app.ts";
import type { PauseSpan, PauseState } from "../types/pause.ts";
import type { SessionList } from "./session-list.ts";

const KEPT_SPANS = 100;

/** Stores whether Rouse is paused, and pushes changes to sessions. Polling would cost a request per turn. */
export class Pausing {
  readonly notifying: FanOut;

  constructor(
    app: App,
    private readonly store: Store,
    sessions: SessionList,
  ) {
    this.notifying = new FanOut(store, "untold", {
      page: (after, limit) => sessions.ids(after, limit),
      call: (id) => app.object("session", id).takePause(this.state()),
    });
  }

  state(): PauseState {
    return this.store.get<PauseState>("pause") ?? { edition: 0 };
  }

  spans(): PauseSpan[] {
    const { pausedAt } = this.state();
    return [...(this.store.get<PauseSpan[]>("pauses") ?? []), ...(pausedAt ? [{ from: Date.parse(pausedAt) }] : [])];
  }

  /** Pauses or resumes, and notifies the first batch of sessions. True if all have been notified. */
  async set(isPaused: boolean): Promise<boolean> {
    const { pausedAt, edition } = this.state();
    if (isPaused !== (pausedAt !== undefined)) {
      const ended = this.spans().map(({ from, to = Date.now() }) => ({ from, to }));
      this.store.set("pauses", ended.slice(-KEPT_SPANS));
      this.store.set("pause", { pausedAt: isPaused ? iso(Date.now()) : undefined, edition: edition + 1 });
      this.notifying.start();
    }
    await this.notifying.callBatch();
    return this.notifying.isDone();
  }
}
