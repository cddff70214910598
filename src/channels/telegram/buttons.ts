import * as z from "zod";
import { clip } from "../../lib/text.ts";
import type { Buttons } from "../../types/channel.ts";
import { buttonsFor, type Press } from "../kind.ts";
import type { TelegramEntry } from "./schema.ts";
import { callBot, NO_PREVIEW, sendMessage } from "./send.ts";

const MAX_ANSWER = 200;

export const telegramButtons = (entry: TelegramEntry): Buttons => ({
  ask(post, request) {
    if (!request) return sendMessage(entry, post, {});
    const row = buttonsFor(request).map(({ label, value }) => ({ text: label, callback_data: value }));
    return sendMessage(entry, post, { reply_markup: { inline_keyboard: [row] } });
  },
  close({ chat, postId }, text, signal) {
    const body = {
      chat_id: chat,
      message_id: Number(postId),
      text,
      reply_markup: { inline_keyboard: [] },
      ...NO_PREVIEW,
    };
    return callBot(entry, "editMessageText", body, signal);
  },
});

const update = z.object({
  callback_query: z.object({ id: z.string(), from: z.object({ id: z.number() }), data: z.string().default("") }),
});

export function telegramPress(payload: unknown, entry: TelegramEntry): Press | undefined {
  const query = update.safeParse(payload).data?.callback_query;
  if (!query) return undefined;
  return {
    user: String(query.from.id),
    value: query.data,
    tell: (text, isRefusal, signal) =>
      callBot(
        entry,
        "answerCallbackQuery",
        { callback_query_id: query.id, text: clip(text, MAX_ANSWER), show_alert: isRefusal },
        signal,
      ),
  };
}
