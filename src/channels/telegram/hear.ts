import * as z from "zod";
import { foreign, own } from "../../lib/text.ts";
import type { Heard } from "../kind.ts";
import { paragraphs, unread } from "../kind.ts";
import { wordFields, wordsOf } from "./words.ts";

/** By the field that holds it. An animation has `document` too, so the first that is found counts. */
const UNREAD = {
  voice: "A voice note",
  video_note: "A video note",
  audio: "An audio file",
  photo: "A photo",
  video: "A video",
  animation: "An animation",
  sticker: "A sticker",
  document: "A file",
  story: "A story",
  poll: "A poll",
  contact: "A contact",
  location: "A location",
};

const personsMessage = z.object({
  message: z.looseObject({
    ...wordFields,
    message_id: z.number(),
    date: z.number().min(0).max(1e11),
    chat: z.object({ id: z.number() }),
    from: z.object({ id: z.number(), is_bot: z.literal(false).optional() }),
    message_thread_id: z.number().optional(),
    is_topic_message: z.boolean().optional(),
    forward_origin: z.object({}).optional(),
    via_bot: z.object({}).optional(),
    quote: z.object({ text: z.string() }).optional(),
    reply_to_message: z.object({ ...wordFields, message_id: z.number().optional() }).optional(),
  }),
});

export function hearTelegram(payload: unknown): Heard | undefined {
  const message = personsMessage.safeParse(payload).data?.message;
  if (!message) return undefined;
  const answered = message.reply_to_message;
  const isOthers = message.forward_origin || message.via_bot;
  const [field, what] = Object.entries(UNREAD).find(([name]) => message[name]) ?? [];
  const { file_name: name } = Object(message[field ?? ""]);
  return {
    user: String(message.from.id),
    chat: String(message.chat.id),
    // Outside a forum the thread id names a chain of replies, which cannot be posted to.
    thread: message.is_topic_message ? message.message_thread_id?.toString() : undefined,
    id: String(message.message_id),
    text: paragraphs([
      (isOthers ? foreign : own)(wordsOf(message)),
      ...(what ? [unread(what, name && String(name))] : []),
    ]),
    seconds: message.date,
    answers: answered?.message_id?.toString(),
    quoted: async () => (answered && wordsOf(answered)) || message.quote?.text,
  };
}
