import * as z from "zod";
import { described } from "../../lib/file-notes.ts";
import { concat, foreign, type MarkedText, own } from "../../lib/text.ts";
import { attached, type Content, opened, unopened } from "../files.ts";
import { type ChatFile, paragraphs } from "../kind.ts";
import { wordFields, wordsOf } from "./words.ts";

/** A message, the one that it answers, or an `external_reply`. */
export const post = z.looseObject(wordFields);

/** Marks what the sender typed, which is outside text if the message was forwarded. */
type Mark = (text: string) => MarkedText;
type Reader = (value: unknown, typed: Mark) => Content;

const file = z
  .object({
    file_id: z.string(),
    file_size: z.number().optional(),
    file_name: z.string().optional(),
    mime_type: z.string().optional(),
    width: z.number().default(0),
  })
  .transform(({ file_id, file_size, file_name, mime_type, width }) => ({
    width,
    file: { ref: file_id, size: file_size, name: file_name, mediaType: mime_type } as ChatFile,
  }));
const words = z.string().optional();
const place = z.object({ latitude: z.number(), longitude: z.number(), live_period: z.number().optional() });
const venue = z.object({ title: words, address: words, location: place });
const contact = z.object({ first_name: words, last_name: words, phone_number: words, vcard: words });
const poll = z.object({ question: z.string(), options: z.array(z.object({ text: words, voter_count: z.number() })) });
const task = z.object({ text: z.string(), completion_date: z.number().optional() });
const checklist = z.object({ title: z.string(), tasks: z.array(task) });
const symbol = z.object({ emoji: z.emoji(), value: z.number().optional() });

const nameIn = (value: unknown): string | undefined => words.safeParse(Object(value).file_name).data;

const reader =
  <Value>(what: string, schema: z.ZodType<Value>, read: (what: string, value: Value, typed: Mark) => Content): Reader =>
  (value, typed) => {
    const { data } = schema.safeParse(value);
    return data ? read(what, data, typed) : unopened(what, "Telegram gave too little of it", nameIn(value));
  };

const named =
  (what: string): Reader =>
  (value) =>
    unopened(what, "Rouse does not read that kind of message", nameIn(value));

const speech = (what: string, readAs: ChatFile["readAs"]): Reader =>
  reader(what, file, (_, { file }) => opened(what, { ...file, readAs }));

const inWords = (heading: MarkedText, mark: Mark = own, ...lines: (string | undefined)[]): Content => {
  const text = lines.filter(Boolean).join("\n");
  return { text: concat([heading, own(text && "\n"), mark(text)]), files: [] };
};

const at = ({ latitude, longitude }: z.infer<typeof place>): string => `latitude ${latitude}, longitude ${longitude}`;

/** By the field that holds it. The first that is found counts: an animation has `document` too, and a venue `location`. */
const READERS: Record<string, Reader> = {
  voice: speech("A voice note", "voice"),
  video_note: speech("A video note", "voice"),
  audio: speech("An audio file", "recording"),
  // One picture in several sizes, in no promised order.
  photo: reader("A photo", z.tuple([file], file), (what, sizes) =>
    opened(what, sizes.reduce((widest, size) => (size.width > widest.width ? size : widest)).file),
  ),
  video: named("A video"),
  animation: named("An animation"),
  document: reader("A file", file, (what, { file }) => attached(what, file)),
  sticker: reader("A sticker", symbol, (what, { emoji }) => inWords(described(what, emoji))),
  dice: reader("A roll", symbol, (what, { emoji, value }) => inWords(described(what, `${emoji} gave ${value}`))),
  venue: reader("A place", venue, (what, { title, address, location }) =>
    inWords(described(what, at(location)), foreign, title, address),
  ),
  location: reader("A location", place, (what, location) =>
    inWords(described(what, at(location) + (location.live_period ? ". It is live, but you get no updates" : ""))),
  ),
  contact: reader("A contact", contact, (what, { first_name = "", last_name = "", phone_number, vcard }) =>
    inWords(described(what), foreign, `${first_name} ${last_name}`.trim(), phone_number, vcard),
  ),
  poll: reader("A poll", poll, (what, { question, options }, typed) =>
    inWords(
      described(what),
      typed,
      question,
      ...options.map(({ text, voter_count }) => `- ${text} (votes: ${voter_count})`),
    ),
  ),
  checklist: reader("A checklist", checklist, (what, { title, tasks }, typed) =>
    inWords(
      described(what),
      typed,
      title,
      ...tasks.map((each) => `- [${each.completion_date ? "x" : " "}] ${each.text}`),
    ),
  ),
  story: named("A story"),
  paid_media: named("Paid media"),
};

/** The fields of what Telegram itself reports, such as a new title or a pinned post. */
const SERVICE =
  /^((new|left|delete|video|group|supergroup|channel)_chat_|(general_)?forum_topic_|chat_(background|owner)|migrate_|pinned_|boost_|checklist_tasks_|poll_option_|suggested_post_|message_auto_|write_access_|proximity_|connected_)|_(changed|created|completed)$/;

/** All that a post holds. It is empty only for what Telegram itself reports. */
export function contentOf(given: z.infer<typeof post>, typed: Mark): Content {
  const said = wordsOf(given);
  const field = Object.keys(READERS).find((name) => given[name]) ?? "";
  const isUnknown = !said && !Object.keys(given).some((name) => SERVICE.test(name));
  const read = READERS[field] ?? (isUnknown ? named("Something") : undefined);
  const { text = own(""), files = [] } = read?.(given[field], typed) ?? {};
  return { text: paragraphs([typed(said), text]), files };
}
