import { entriesOf } from "../config/file.ts";
import type { Subscriber } from "../events/subscribers.ts";
import type { App } from "../types/app.ts";
import type { TriggerEntry } from "../types/trigger.ts";
import { triggerKey } from "../types/trigger.ts";
import { admit, logFailedFilter } from "./admit.ts";
import { decide } from "./decide.ts";
import type { TriggerKind } from "./kind.ts";

/** The triggers that hear the bus's events, as its subscribers. */
export function triggerSubscribers(app: App, kinds: TriggerKind[]): Subscriber[] {
  const subscriberOf = (kind: TriggerKind, entry: TriggerEntry): Subscriber => ({
    id: triggerKey(kind, entry),
    // Deciding now spares the rows that queueing a filtered event would cost.
    wants(event) {
      const arrival = entry.enabled && !entry.off && kind.hear?.(entry, event);
      if (!arrival) return false;
      const decision = decide(kind, entry, arrival);
      if (decision.outcome === "filtered" && decision.threw)
        logFailedFilter(app, triggerKey(kind, entry), decision.reason);
      return decision.outcome === "accepted";
    },
    async take(event, chain) {
      const arrival = kind.hear?.(entry, event);
      if (arrival) await admit(app, kind, entry, { ...arrival, handling: { chain } });
    },
  });
  return kinds
    .filter(({ hear }) => hear)
    .flatMap((kind) => entriesOf(app.config, kind.list).map((entry) => subscriberOf(kind, entry)));
}
