import type { Subscriber } from "../bus/subscribers.ts";
import { entriesOf } from "../config/file.ts";
import type { App } from "../types/app.ts";
import type { TriggerEntry } from "../types/trigger.ts";
import { triggerKey } from "../types/trigger.ts";
import { admit, noteFiltered } from "./admit.ts";
import { decide } from "./decide.ts";
import type { TriggerKind } from "./kind.ts";
import { screenUnstored } from "./orders/screen.ts";

/** The triggers that subscribe to the bus's events. */
export function triggerSubscribers(app: App, kinds: TriggerKind[]): Subscriber[] {
  const subscriberOf = (kind: TriggerKind, entry: TriggerEntry): Subscriber => ({
    id: triggerKey(kind, entry),
    // Deciding now spares the rows that queueing a filtered event would cost.
    wants(event) {
      const arrival = entry.enabled && !entry.off && kind.hear?.(entry, event);
      if (!arrival) return false;
      const decision = decide(kind, entry, arrival, app.config.timezone);
      if (decision.outcome === "accepted") return true;
      const trigger = triggerKey(kind, entry);
      // The chain stops a replay from triggering this entry again.
      noteFiltered(app, trigger, entry, { ...arrival, handling: { chain: [trigger] } }, decision);
      app.platform.waitUntil(screenUnstored(app, kind, trigger, arrival));
      return false;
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
