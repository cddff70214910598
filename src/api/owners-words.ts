import { dispatchInbound } from "../session/dispatch.ts";
import type { App } from "../types/app.ts";
import type { Handling, InboundMessage } from "../types/message.ts";

/** In a group, Telegram adds the bot's name to a command. Phones capitalise the first word. */
const NEW = /^\s*\/new(@\w+)?(\s+|$)/i;

/** `/new` ends the session's history. Any words after it are a message of their own, the first of the new one. */
export async function dispatchOwnersWords(
  app: App,
  message: InboundMessage,
  handling: Handling,
  options?: { edgeCache: boolean },
): Promise<"accepted" | "duplicate"> {
  const { trigger, replyTo, outside = [] } = handling;
  const length = NEW.exec(message.text)?.[0].length;
  if (!length || outside.some(([start]) => start < length)) return dispatchInbound(app, message, handling, options);
  const text = message.text.slice(length);
  const reset = { ...message, id: text ? `${message.id}:new` : message.id, text: "/new" };
  const status = await dispatchInbound(app, reset, { trigger, replyTo: text ? [] : replyTo, resets: true }, options);
  if (!text) return status;
  const moved = outside.map(([start, end]): [number, number] => [start - length, end - length]);
  return dispatchInbound(app, { ...message, text }, { ...handling, outside: moved }, options);
}
