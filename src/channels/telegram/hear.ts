import * as z from "zod";
import { enclosed, unread } from "../../lib/file-notes.ts";
import { foreign, own } from "../../lib/text.ts";
import { mayBeReadable } from "../../types/file.ts";
import type { ChatMessage } from "../kind.ts";
import { paragraphs } from "../kind.ts";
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

const file = z.object({ file_id: z.string(), file_size: z.number().optional() });
const photo = z.array(file.extend({ width: z.number(), height: z.number() }));
const document = file.extend({ file_name: z.string().optional(), mime_type: z.string().optional() });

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

export function parseTelegramMessage(payload: unknown): ChatMessage | undefined {
  const message = personsMessage.safeParse(payload).data?.message;
  if (!message) return undefined;
  const answered = message.reply_to_message;
  const isForwarded = Boolean(message.forward_origin ?? message.via_bot);
  const [field, what] = Object.entries(UNREAD).find(([name]) => message[name]) ?? [];
  const { file_name: name } = Object(message[field ?? ""]);
  const files = filesIn(field, message[field ?? ""]);
  return {
    user: String(message.from.id),
    chat: String(message.chat.id),
    // Outside a forum the thread id names a chain of replies, which cannot be posted to.
    thread: message.is_topic_message ? message.message_thread_id?.toString() : undefined,
    id: String(message.message_id),
    text: paragraphs([
      (isForwarded ? foreign : own)(wordsOf(message)),
      ...(what ? [(files.length > 0 ? enclosed : unread)(what, name && String(name))] : []),
    ]),
    isForwarded,
    files,
    seconds: message.date,
    answers: answered?.message_id?.toString(),
    quoted: async () => (answered && wordsOf(answered)) || message.quote?.text,
  };
}

function filesIn(field: string | undefined, value: unknown): ChatMessage["files"] {
  if (field === "photo") {
    // One picture in several sizes, in no promised order.
    const sizes = (photo.safeParse(value).data ?? []).sort((a, b) => b.width * b.height - a.width * a.height);
    return sizes.slice(0, 1).map(({ file_id, file_size }) => ({ ref: file_id, size: file_size }));
  }
  const given = field === "document" && document.safeParse(value).data;
  if (!given) return [];
  return [{ ref: given.file_id, name: given.file_name, mediaType: given.mime_type, size: given.file_size }].filter(
    mayBeReadable,
  );
}
