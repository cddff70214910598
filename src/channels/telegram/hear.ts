import * as z from "zod";
import { foreign, own } from "../../lib/text.ts";
import { secondHand } from "../files.ts";
import type { ChatMessage, Quote } from "../kind.ts";
import { botIdOf } from "./bot.ts";
import { contentOf, post } from "./content.ts";
import type { TelegramEntry } from "./schema.ts";
import { callBot } from "./send.ts";

/** Telegram takes only the emoji of a fixed list. */
const HEARD = [{ type: "emoji", emoji: "👀" }];

const personsMessage = post.extend({
  message_id: z.number(),
  date: z.number().min(0).max(1e11),
  chat: z.object({ id: z.number() }),
  from: z.object({ id: z.number(), is_bot: z.literal(false).optional() }),
  message_thread_id: z.number().optional(),
  is_topic_message: z.boolean().optional(),
  media_group_id: z.string().optional(),
  forward_origin: z.object({}).optional(),
  via_bot: z.object({}).optional(),
  quote: z.object({ text: z.string() }).optional(),
  reply_to_message: post.extend({ message_id: z.number().optional() }).optional(),
  external_reply: post.optional(),
});
const update = z.object({ message: personsMessage });

export function parseTelegramMessage(payload: unknown, entry: TelegramEntry): ChatMessage | undefined {
  const message = update.safeParse(payload).data?.message;
  if (!message) return undefined;
  const { chat, message_id } = message;
  const isForwarded = Boolean(message.forward_origin ?? message.via_bot);
  const { text, files } = contentOf(message, isForwarded ? foreign : own);
  return {
    user: String(message.from.id),
    chat: String(chat.id),
    // Outside a forum the thread id names a chain of replies, which cannot be posted to.
    thread: message.is_topic_message ? message.message_thread_id?.toString() : undefined,
    id: String(message_id),
    bot: botIdOf(entry),
    text,
    isForwarded,
    files: isForwarded ? secondHand(files) : files,
    album: message.media_group_id,
    seconds: message.date,
    answers: message.reply_to_message?.message_id?.toString(),
    quoted: async () => quoteIn(message),
    react: (signal) => callBot(entry, "setMessageReaction", { chat_id: chat.id, message_id, reaction: HEARD }, signal),
  };
}

function quoteIn({ reply_to_message, external_reply, quote }: z.infer<typeof personsMessage>): Quote {
  // In a forum, a reply to another topic has both. Telegram gives its media, but of its words only the quote.
  const answered = external_reply ? { ...external_reply, text: "[A post in another chat]" } : reply_to_message;
  const { text, files = [] } = answered ? contentOf(answered, foreign) : {};
  return { text: text?.text, excerpt: quote?.text, files: secondHand(files) };
}
