import type { WebhookConfig } from "../../config/schema.ts";
import { sha256, utf8 } from "../../lib/bytes.ts";
import { clip } from "../../lib/text.ts";
import type { Delivery, Locator, Proof, Sender } from "../../types/sender.ts";
import { type Composed, compose } from "../decide.ts";
import { testFilter, type Verdict } from "../filter.ts";
import { valueAt } from "../template.ts";

/** Anything else is hashed, so that a message's id fits a KV key and prints safely. */
const PLAIN_ID = /^[!-~]{1,128}$/;

function locate(locators: Locator[] = [], delivery: Delivery): string[] {
  const read = (locator: Locator): unknown => {
    if (typeof locator === "function") return locator(delivery);
    if ("header" in locator) return delivery.headers.get(locator.header);
    return valueAt(delivery.payload, locator.field.split("."));
  };
  return locators
    .map(read)
    .flatMap((value) => (typeof value === "number" || (typeof value === "string" && value) ? String(value) : []));
}

/** The event's type, without its action; empty when the sender gives none. */
export const eventOf = (sender: Sender, delivery: Delivery): string => locate(sender.event, delivery)[0] ?? "";

export async function idOf(sender: Sender, proof: Proof, delivery: Delivery): Promise<string> {
  if (sender.id === "content") return sha256(utf8(`${eventOf(sender, delivery)}\n`), delivery.body);
  const signed = "token" in proof ? undefined : proof.idHeader;
  const [id = crypto.randomUUID()] = locate(signed ? [{ header: signed }] : sender.id, delivery);
  return PLAIN_ID.test(id) ? id : sha256(utf8(id));
}

/** Whether a delivery passes the hook's `events` and `when`. */
export function judge({ events, when }: WebhookConfig, sender: Sender, delivery: Delivery): Verdict {
  const types = locate(sender.event, delivery);
  const [action] = locate(sender.action, delivery);
  const withAction = (type: string): string => (action ? `${type}.${action}` : type);
  const isListed = (type: string): boolean => !!events?.some((name) => name === type || name === withAction(type));

  const ping = types.find((type) => sender.pings?.includes(type) && !isListed(type));
  if (ping) return { matched: false, reason: `"${ping}" is filtered unless events lists it` };
  const [event = ""] = types;
  if (events && !types.some(isListed)) {
    const name = event ? `"${clip(withAction(event), 100)}"` : "an event with no type";
    return { matched: false, reason: `${name} is not in events (${events.join(", ")})` };
  }
  return testFilter(when, { payload: delivery.payload, event });
}

export function messageOf(hook: WebhookConfig, sender: Sender, delivery: Delivery): Composed {
  const event = eventOf(sender, delivery);
  return compose(hook, {
    key: `webhook:${hook.id}`,
    defaultTemplate: `Webhook ${hook.id} received${event && " {event}"}:\n{payload}`,
    scope: { payload: delivery.payload, event },
  });
}
