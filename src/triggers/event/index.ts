import { dispatchInbound } from "../../session/dispatch.ts";
import type { App } from "../../types/app.ts";
import { type BusEvent, matchesPattern } from "../../types/event.ts";
import { compose } from "../decide.ts";
import { testFilter } from "../filter.ts";

const keyOf = ({ id }: { id: string }): string => `event:${id}`;
const scopeOf = ({ name, data }: BusEvent): object => ({ event: name, data });

/** The keys of the `events[]` triggers that this event fires. */
export function triggersFor(app: App, event: BusEvent): string[] {
  const listening = app.config.events.filter(({ enabled, on }) => enabled && matchesPattern(on, event.name));
  return listening
    .filter((trigger) => {
      const { matched, threw, reason } = testFilter(trigger.when, scopeOf(event));
      if (threw) console.warn(`${keyOf(trigger)} did not match event ${event.id}: ${JSON.stringify(reason)}`);
      return matched;
    })
    .map(keyOf);
}

export async function dispatchEvent(app: App, key: string, event: BusEvent, chain: string[]): Promise<void> {
  const trigger = app.config.events.find((entry) => keyOf(entry) === key);
  // It was taken out of the config while the event waited.
  if (!trigger) return;
  const { name, data, timestamp } = event;
  const defaultTemplate = "The event {event} happened, with this data: {data}";
  const { chatId, text, handling } = compose(trigger, { key, defaultTemplate, scope: scopeOf(event) });
  const raw = { triggerType: "event", name, data };
  const message = {
    id: `${key}:${event.id}`,
    channel: "internal:event",
    peerId: "system",
    chatId,
    text,
    timestamp,
    raw,
  };
  await dispatchInbound(app, message, { ...handling, chain }, { edgeCache: false });
}
