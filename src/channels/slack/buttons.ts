import * as z from "zod";
import { clip } from "../../lib/text.ts";
import type { Buttons } from "../../types/channel.ts";
import { buttonsFor, type Press } from "../kind.ts";
import { escapeHtml } from "../markup/dialect.ts";
import { postJson } from "../post.ts";
import type { SlackEntry } from "./schema.ts";
import { callSlack, postAsBot } from "./send.ts";

/** `chat.update` refuses a longer `text`, and escaping can make it five times as long. */
const MAX_TEXT = 4000;
/** Up to a section's 3,000 characters, ending with a whole line. No line of a request is that long. */
const SECTION = /.{1,3000}(?=\n|$)/gs;

/** Without `expand`, Slack may fold away a part of what is being approved. */
const section = (text: string): object => ({
  type: "section",
  text: { type: "plain_text", text, emoji: false },
  expand: true,
});

/** With blocks, `text` serves only the notification. Plain text has no markup and mentions no one. */
const plain = (text: string, ...more: object[]): object => ({
  text: clip(escapeHtml(text), MAX_TEXT),
  mrkdwn: false,
  blocks: [...(text.match(SECTION) ?? []).map(section), ...more],
});

export const slackButtons = (entry: SlackEntry): Buttons => ({
  ask(post, request) {
    if (!request) return postAsBot(entry, plain(post.text), post);
    const elements = buttonsFor(request).map(({ label, value, approves }) => ({
      type: "button",
      text: { type: "plain_text", text: label },
      action_id: label.toLowerCase(),
      value,
      style: approves ? "primary" : "danger",
    }));
    return postAsBot(entry, plain(post.text, { type: "actions", block_id: "approval", elements }), post);
  },
  async close({ chat, postId }, text, signal) {
    await callSlack(entry, "chat.update", { channel: chat, ts: postId, ...plain(text) }, signal);
  },
});

const blockActions = z.object({
  type: z.literal("block_actions"),
  user: z.object({ id: z.string() }),
  actions: z.tuple([z.object({ value: z.string() })], z.unknown()),
  response_url: z.url().optional().catch(undefined),
});

export function slackPress(payload: unknown): Press | undefined {
  const { data } = blockActions.safeParse(payload);
  if (!data) return undefined;
  const { user, actions, response_url: url } = data;
  return {
    user: user.id,
    value: actions[0].value,
    // A successful press is answered by updating its post.
    tell: async (text, isRefusal, signal) =>
      url &&
      isRefusal &&
      postJson(url, { text: escapeHtml(text), response_type: "ephemeral", replace_original: false }, signal),
  };
}
