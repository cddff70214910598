import { matchesPattern } from "../events/names.ts";
import type { BusEvent, Subscription } from "../types/event.ts";
import type { Subscriber } from "./subscribers.ts";

type Publish = (name: string, data: object, chain: string[]) => Promise<unknown>;

/** The handlers that the owner gave to `eventBus.on`, as subscribers. */
export function handlersIn(subscriptions: Subscription[], publish: Publish): Subscriber[] {
  return subscriptions.map((subscription) => {
    const { pattern, handler } = subscription;
    const twins = subscriptions.filter((other) => other.pattern === pattern);
    return {
      // The id uses the pattern, so that existing handlers keep their queued events when a deploy adds one.
      id: `handler:${pattern}#${twins.indexOf(subscription) + 1}`,
      mayCrash: true,
      wants: ({ name }) => matchesPattern(pattern, name),
      take: async (event, chain) =>
        handler(event as BusEvent<never>, { emit: async (name, data) => void (await publish(name, data, chain)) }),
    };
  });
}
