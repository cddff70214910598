import { foreign } from "../lib/text.ts";
import { iso } from "../lib/time.ts";
import type { App } from "../types/app.ts";
import { RELAY } from "../types/destination.ts";
import type { Handling, InboundMessage } from "../types/message.ts";
import { dispatchInbound } from "./dispatch.ts";

export const ALERT_SESSION = "rouse:alerts";

export interface Notification {
  id: string;
  text: string;
  chain?: string[];
  /** The subject of the problem that it tells of. */
  about?: string;
}

/** Posts text without a model. Like any other message, it is stored, ordered and retried. */
export async function postForRouse(
  app: App,
  post: Pick<InboundMessage, "id" | "chatId" | "text">,
  handling: Handling,
): Promise<"accepted" | "duplicate"> {
  const { trigger } = handling;
  const message = {
    ...post,
    channel: `internal:${trigger}`,
    peerId: "system",
    timestamp: iso(Date.now()),
    raw: { triggerType: trigger },
  };
  // The text quotes other services or a model, so none of it is markup.
  const { outside } = foreign(post.text);
  return dispatchInbound(app, message, { ...handling, agent: RELAY, skills: [], outside });
}

export async function notifyOwner(app: App, { id, text, chain, about }: Notification): Promise<void> {
  await postForRouse(
    app,
    { id: `alert:${id}`, chatId: ALERT_SESSION, text },
    { trigger: "alert", replyTo: app.config.alertTo, chain, about },
  );
}
