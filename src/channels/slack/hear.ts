import * as z from "zod";
import { RouseError } from "../../lib/errors.ts";
import { withTimeout } from "../../lib/timeout.ts";
import { secondHand } from "../files.ts";
import type { ChatMessage, Quote } from "../kind.ts";
import { contentOf, post } from "./content.ts";
import type { SlackEntry } from "./schema.ts";
import { callSlack, threadStart } from "./send.ts";

/** Slack wants its answer within 3 s. A slower look-up is dropped, and the message goes on without its quote. */
const QUOTE_TIMEOUT_MS = 1000;

const personsMessage = post.extend({
  type: z.enum(["message", "app_mention"]),
  // Edits, joins and the like have other subtypes.
  subtype: z.enum(["thread_broadcast", "file_share", "me_message"]).optional(),
  bot_id: z.null().optional(),
  user: z.string(),
  channel: z.string(),
  ts: z.string().regex(/^\d{1,11}(\.\d+)?$/),
  thread_ts: z.string().optional(),
});
const callback = z.object({ type: z.literal("event_callback"), event: personsMessage });

export function parseSlackMessage(payload: unknown, entry: SlackEntry): ChatMessage | undefined {
  const event = callback.safeParse(payload).data?.event;
  if (!event) return undefined;
  const { user, channel, ts, thread_ts: thread = ts } = event;
  return {
    user,
    chat: channel,
    thread,
    // Not the event's id: one mention can arrive as two events.
    id: ts,
    ...contentOf(event),
    isForwarded: event.attachments.some(({ is_share }) => is_share),
    seconds: Number(ts),
    answers: thread === ts ? undefined : thread,
    quoted: async () => (thread === ts ? undefined : quoteOf(entry, channel, thread, user)),
    react: (signal) => callSlack(entry, "reactions.add", { channel, timestamp: ts, name: "eyes" }, signal),
  };
}

async function quoteOf(entry: SlackEntry, channel: string, thread: string, user: string): Promise<Quote | undefined> {
  try {
    const start = post.parse(
      await withTimeout(QUOTE_TIMEOUT_MS, (signal) => threadStart(entry, channel, thread, signal)),
    );
    const { text, files } = contentOf(start);
    // The sender's own voice notes and text files are in the history, and need not be read again for each reply.
    return { text: text.text, files: secondHand(files.filter(({ readAs }) => !readAs || start.user !== user)) };
  } catch (error) {
    const { code } = RouseError.from(error);
    return code === "slack_thread_not_found" ? undefined : { failure: code, files: [] };
  }
}
