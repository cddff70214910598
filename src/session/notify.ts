import { foreign } from "../lib/text.ts";
import { iso } from "../lib/time.ts";
import type { App } from "../types/app.ts";
import { RELAY } from "../types/destination.ts";
import { dispatchInbound } from "./dispatch.ts";

export const ALERT_SESSION = "rouse:alerts";

export interface Notification {
  id: string;
  text: string;
  chain?: string[];
}

/** Tells the owner something with no model, by the path of every other message: stored, in order, and retried. */
export async function notifyOwner(app: App, { id, text, chain }: Notification): Promise<void> {
  const message = {
    id: `alert:${id}`,
    channel: "internal:alert",
    peerId: "system",
    chatId: ALERT_SESSION,
    text,
    timestamp: iso(Date.now()),
    raw: { triggerType: "alert" },
  };
  // A cause quotes other services, so none of it is markup.
  const { outside } = foreign(text);
  await dispatchInbound(app, message, {
    trigger: "alert",
    agent: RELAY,
    replyTo: app.config.alertTo,
    skills: [],
    outside,
    chain,
  });
}
