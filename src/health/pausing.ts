import type { Work } from "../durable/alarm-loop.ts";
import { Backoff } from "../durable/backoff.ts";
import { iso, SECOND } from "../lib/time.ts";
import { withTimeout } from "../lib/timeout.ts";
import type { Store } from "../platform/store.ts";
import type { App } from "../types/app.ts";
import type { PauseSpan, PauseState } from "../types/pause.ts";
import type { SessionList } from "./session-list.ts";

const BATCH = 200;
const KEPT_SPANS = 100;
const TIMEOUT = 10 * SECOND;

/** The sessions that have not heard of the latest change. */
interface Untold {
  /** All with a later id. Unset once the list has been gone through. */
  after?: string;
  missed: string[];
}

/** Holds whether Rouse is paused, and tells each session of a change. Were they to ask, each turn would cost a request. */
export class Pausing {
  readonly #backoff: Backoff;
  #telling: Promise<void> | undefined;

  constructor(
    private readonly app: App,
    private readonly store: Store,
    private readonly sessions: SessionList,
  ) {
    this.#backoff = new Backoff(store, "pauseRetry");
  }

  state(): PauseState {
    return this.store.get<PauseState>("pause") ?? { edition: 0 };
  }

  spans(): PauseSpan[] {
    const { pausedAt } = this.state();
    return [...(this.store.get<PauseSpan[]>("pauses") ?? []), ...(pausedAt ? [{ from: Date.parse(pausedAt) }] : [])];
  }

  /** Tells a batch of sessions at once. True if none is left. */
  async set(isPaused: boolean): Promise<boolean> {
    const { pausedAt, edition } = this.state();
    if (isPaused !== (pausedAt !== undefined)) {
      const ended = this.spans().map(({ from, to = Date.now() }) => ({ from, to }));
      this.store.set("pauses", ended.slice(-KEPT_SPANS));
      this.store.set("pause", { pausedAt: isPaused ? iso(Date.now()) : undefined, edition: edition + 1 });
      this.store.set("untold", { after: "", missed: [] } satisfies Untold);
      this.#backoff.clear();
    }
    await this.#tell();
    return this.#untold() === undefined;
  }

  work(): Work | undefined {
    return (
      this.#untold() && { lane: "pausing", due: this.#backoff.due() ?? 0, calls: 2 * BATCH, run: () => this.#tell() }
    );
  }

  #untold(): Untold | undefined {
    return this.store.get("untold");
  }

  #tell(): Promise<void> {
    this.#telling ??= this.#tellBatch().finally(() => {
      this.#telling = undefined;
    });
    return this.#telling;
  }

  async #tellBatch(): Promise<void> {
    const [untold, state] = [this.#untold(), this.state()];
    if (!untold) return;
    const page = untold.after === undefined ? undefined : this.sessions.page(untold.after, BATCH);
    const batch = page?.sessions.map(({ id }) => id) ?? untold.missed.splice(0, BATCH);
    const outcomes = await Promise.allSettled(
      batch.map((id) => withTimeout(TIMEOUT, () => this.app.object("session", id).takePause(state))),
    );
    if (this.state().edition !== state.edition) return;
    const failed = batch.filter((_, index) => outcomes[index]?.status === "rejected");
    const next = { after: page?.nextCursor ?? undefined, missed: [...untold.missed, ...failed] };
    this.store.set("untold", next.after !== undefined || next.missed.length > 0 ? next : undefined);
    if (failed.length > 0 && !page) this.#backoff.failed();
    else this.#backoff.clear();
  }
}
