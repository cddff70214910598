import { editionOf } from "../config/load.ts";
import { FanOut } from "../durable/fan-out.ts";
import { gatesIn, sessionsIn, sourceOf } from "../events/sources.ts";
import type { Store } from "../platform/store.ts";
import type { App } from "../types/app.ts";
import { UNFINISHED } from "../types/message.ts";
import type { MessageIndex } from "./messages/index.ts";
import type { Problems } from "./problems/problems.ts";

/** Ends the backoff of waiting messages after a deploy, since new settings or secrets may fix them. */
export class Deploys {
  readonly waking: FanOut;
  readonly #edition: string;

  constructor(
    app: App,
    private readonly store: Store,
    problems: Problems,
    index: MessageIndex,
  ) {
    this.#edition = editionOf(app.config);
    this.waking = new FanOut(store, "waking", {
      // Sorted by source name, which puts gates before sessions.
      page(after, limit) {
        const [session = ""] = sessionsIn([after]);
        const gates = problems.gateSources().filter((source) => source > after);
        return [...gates, ...index.sessionsIn(UNFINISHED, session, limit).map(sourceOf)].slice(0, limit);
      },
      call: (source) =>
        Promise.all([
          ...gatesIn([source]).map((name) => app.object("gate", name).resume()),
          ...sessionsIn([source]).map((id) => app.object("session", id).wake()),
        ]),
    });
  }

  lookForDeploy(): void {
    if (this.store.get("settings") === this.#edition) return;
    this.store.set("settings", this.#edition);
    this.waking.start();
  }
}
