import { editionOf } from "../../config/load.ts";
import type { Work } from "../../durable/alarm-loop.ts";
import type { SessionContext } from "../context.ts";
import { destinationFor } from "../routing.ts";
import type { Replies } from "./replies.ts";

const BATCH = 200;
/** A batch makes no requests. Counting it as this many limits an alarm's CPU time. */
const SHARE = 10;

/** After a deploy, moves waiting replies to the channels in the current config. */
export class Redirects {
  /** The last `seq` processed. Unset when there is nothing to do. */
  #after: number | undefined;

  constructor(
    private readonly context: SessionContext,
    private readonly replies: Replies,
  ) {
    const { app, store } = context;
    if (replies.waiting() === 0) store.set("redirectedFor", undefined);
    else if (store.get("redirectedFor") !== editionOf(app.config)) this.#after = 0;
  }

  /** Call when a destination changes without a deploy. */
  startOver(): void {
    this.context.store.set("redirectedFor", undefined);
    this.#after = 0;
  }

  work(): Work | undefined {
    const after = this.#after;
    if (after === undefined) return undefined;
    return { lane: "redirects", due: 0, requests: SHARE, run: async () => this.#redirectBatch(after) };
  }

  #redirectBatch(after: number): void {
    const { app, inbox, store } = this.context;
    const batch = inbox.inState("replying", [after + 1, inbox.lastSeq()], BATCH);
    store.transaction(() => {
      for (const { id } of batch) {
        const stored = inbox.get(id);
        if (stored?.progress.reply) this.replies.redirect(stored, destinationFor(this.context, stored).targets);
      }
      if (batch.length < BATCH) store.set("redirectedFor", editionOf(app.config));
    });
    this.#after = batch[BATCH - 1]?.seq;
  }
}
