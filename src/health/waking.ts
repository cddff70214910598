import { editionOf } from "../config/load.ts";
import type { Work } from "../durable/alarm-loop.ts";
import { gatesIn, sessionsIn } from "../events/sources.ts";
import type { Store } from "../platform/store.ts";
import type { App } from "../types/app.ts";
import type { Holders } from "./holders.ts";
import type { Problems, Troubled } from "./problems.ts";

const BATCH = 100;
const START: Troubled = { subject: "", source: "" };

/** New settings or secrets may be what waiting messages lack, so after a deploy they need not sit out their back-off. */
export class Waking {
  #edition: string | undefined;

  constructor(
    private readonly app: App,
    private readonly store: Store,
    private readonly problems: Problems,
    private readonly holders: Holders,
  ) {}

  lookForDeploy(): void {
    this.#edition ??= editionOf(this.app.config);
    if (this.store.get("settings") === this.#edition) return;
    this.store.set("settings", this.#edition);
    if (this.problems.troubledAfter(START, 1).length > 0) this.store.set("wokenThrough", START);
    if (this.holders.page("unfinished", "", 1).length > 0) this.store.set("visitedThrough", "");
  }

  work(): Work | undefined {
    const after = this.store.get<Troubled>("wokenThrough");
    const work = { lane: "waking", due: 0, calls: BATCH };
    if (after) return { ...work, run: () => this.#wakeBatch(after) };
    const visited = this.store.get<string>("visitedThrough");
    return visited === undefined ? undefined : { ...work, run: () => this.#visitBatch(visited) };
  }

  /** A post that quiet hours hold is no problem, and its session's alarm is still set by the hours of before. */
  async #visitBatch(after: string): Promise<void> {
    const batch = this.holders.page("unfinished", after, BATCH);
    await Promise.allSettled(batch.map((id) => this.app.object("session", id).visit()));
    this.store.set("visitedThrough", batch[BATCH - 1]);
  }

  /** A session that cannot be reached goes on by its own alarm. */
  async #wakeBatch(after: Troubled): Promise<void> {
    const batch = this.problems.troubledAfter(after, BATCH);
    const sources = batch.map(({ source }) => source);
    await Promise.allSettled([
      ...gatesIn(sources).map((name) => this.app.object("gate", name).resume()),
      ...sessionsIn(sources).map((id) => this.app.object("session", id).wake()),
    ]);
    this.store.set("wokenThrough", batch[BATCH - 1]);
  }
}
