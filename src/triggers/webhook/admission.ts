import { clip } from "../../lib/text.ts";
import type { Admission, Arrival } from "../kind.ts";
import { render } from "../template.ts";
import type { WebhookEntry } from "./schema.ts";
import { webhookSchema } from "./schema.ts";

export interface WebhookArrival extends Arrival {
  scope: { payload: unknown; event: string };
  /** Every name that the sender gives the event's type. `scope.event` is the first. */
  types: string[];
  /** Those of them that are filtered unless `events` lists them. */
  pings: string[];
  action?: string;
}

export const webhookAdmission: Admission<WebhookEntry, WebhookArrival> = {
  name: "webhook",
  list: { key: "webhooks", about: "Each is served at POST /webhook/ID.", schema: webhookSchema },
  trust: "outside",
  edgeCache: true,

  defaultText: ({ id }, { scope }) => render(`Webhook ${id} received${scope.event && " {event}"}:\n{payload}`, scope),

  screen({ events }, { types, pings, action, scope: { event } }) {
    const withAction = (type: string): string => (action ? `${type}.${action}` : type);
    const isListed = (type: string): boolean => !!events?.some((name) => name === type || name === withAction(type));
    const ping = pings.find((type) => !isListed(type));
    if (ping) return { matched: false, reason: `"${ping}" is filtered unless events lists it` };
    if (!events || types.some(isListed)) return { matched: true };
    const name = event ? `"${clip(withAction(event), 100)}"` : "an event with no type";
    return { matched: false, reason: `${name} is not in events (${events.join(", ")})` };
  },
};
