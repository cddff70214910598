import * as z from "zod";
import { enclosed, unread } from "../../lib/file-notes.ts";
import { concat, foreign, type MarkedText, own } from "../../lib/text.ts";
import { mayBeReadable } from "../../types/file.ts";
import type { ChatMessage } from "../kind.ts";
import { paragraphs } from "../kind.ts";
import { unescapeHtml } from "../markup/dialect.ts";
import type { SlackEntry } from "./schema.ts";
import { threadStart } from "./send.ts";

/** Slack wants its answer within 3 s. A slower look-up is dropped, and the message goes on without its quote. */
const QUOTE_TIMEOUT_MS = 1000;

const words = z.string().nullish();
const detail = z.string().optional().catch(undefined);
const file = z.object({
  name: detail,
  mimetype: detail,
  mode: detail,
  url_private: detail,
  url_private_download: detail,
  size: z.number().optional().catch(undefined),
});
const files = z.array(file).catch([]);
const attachment = z.object({
  is_share: z.boolean().nullish(),
  text: words,
  author_name: words,
  from_url: words,
  files,
});

const personsMessage = z.object({
  type: z.literal("event_callback"),
  event: z.object({
    type: z.enum(["message", "app_mention"]),
    // Edits, joins and the like have other subtypes.
    subtype: z.enum(["thread_broadcast", "file_share"]).optional(),
    bot_id: z.null().optional(),
    user: z.string(),
    channel: z.string(),
    ts: z.string().regex(/^\d{1,11}(\.\d+)?$/),
    thread_ts: z.string().optional(),
    text: z.string().default(""),
    files,
    attachments: z.array(attachment).catch([]),
  }),
});

export function parseSlackMessage(payload: unknown, entry: SlackEntry): ChatMessage | undefined {
  const event = personsMessage.safeParse(payload).data?.event;
  if (!event) return undefined;
  const { user, channel, ts, thread_ts: thread = ts } = event;
  const shares = event.attachments.filter(({ is_share }) => is_share);
  return {
    user,
    chat: channel,
    thread,
    // Not the event's id: one mention can arrive as two events.
    id: ts,
    text: paragraphs([own(addressed(event.text)), ...event.files.map(noteOn), ...shares.map(shared)]),
    isForwarded: shares.length > 0,
    files: [event, ...shares].flatMap(({ files }) => files).flatMap((each) => fetchable(each) ?? []),
    seconds: Number(ts),
    answers: thread === ts ? undefined : thread,
    async quoted() {
      if (thread === ts) return undefined;
      const start = threadStart(entry, channel, thread, AbortSignal.timeout(QUOTE_TIMEOUT_MS));
      return start.then((text) => text && addressed(text)).catch(() => undefined);
    },
  };
}

function fetchable(given: z.infer<typeof file>): ChatMessage["files"][number] | undefined {
  const { name, mimetype: mediaType, size, mode, url_private, url_private_download: ref = url_private } = given;
  return ref && mode !== "external" && mayBeReadable({ name, mediaType }) ? { name, mediaType, size, ref } : undefined;
}

const noteOn = (given: z.infer<typeof file>): MarkedText =>
  (fetchable(given) ? enclosed : unread)("A file", given.name);

function shared({ text, author_name, from_url, files }: z.infer<typeof attachment>): MarkedText {
  const said = [author_name && `${author_name}:`, readable(text ?? ""), from_url].filter(Boolean).join("\n");
  return paragraphs([concat([own("A shared message:\n"), foreign(said)]), ...files.map(noteOn)]);
}

/** Without the mention that calls the bot. */
const addressed = (text: string): string => readable(text.replace(/^<@\w+>\s*(?=\S)/, ""));

/** Slack's `<target|label>` and entities as a person would write them. */
function readable(text: string): string {
  const spell = (_: string, target: string, label?: string): string => {
    if (target.startsWith("#")) return label ? `#${label}` : target;
    if (!label) return target;
    return target.endsWith(label) ? label : `${label} (${target})`;
  };
  return unescapeHtml(text.replace(/<([^<>|]+)(?:\|([^<>]*))?>/g, spell));
}
