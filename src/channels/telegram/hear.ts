import * as z from "zod";
import type { Heard } from "../kind.ts";

const words = { text: z.string().optional(), caption: z.string().optional() };

const personsMessage = z.object({
  message: z.object({
    ...words,
    message_id: z.number(),
    date: z.number().min(0).max(1e11),
    chat: z.object({ id: z.number() }),
    from: z.object({ id: z.number(), is_bot: z.literal(false).optional() }),
    message_thread_id: z.number().optional(),
    is_topic_message: z.boolean().optional(),
    forward_origin: z.object({}).optional(),
    reply_to_message: z.object(words).optional(),
  }),
});

export function hearTelegram(payload: unknown): Heard | undefined {
  const message = personsMessage.safeParse(payload).data?.message;
  if (!message) return undefined;
  const answered = message.reply_to_message;
  return {
    user: String(message.from.id),
    chat: String(message.chat.id),
    // Outside a forum the thread id names a chain of replies, which cannot be posted to.
    thread: message.is_topic_message ? message.message_thread_id?.toString() : undefined,
    id: String(message.message_id),
    text: message.text ?? message.caption ?? "",
    seconds: message.date,
    forwarded: message.forward_origin !== undefined,
    quoted: async () => answered?.text ?? answered?.caption,
  };
}
