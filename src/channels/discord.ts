import type { EntryOf } from "../config/entries.ts";
import * as field from "../config/fields.ts";
import { errorOf } from "../lib/client.ts";
import type { Channel } from "../types/channel.ts";
import type { ChannelKind } from "./kind.ts";
import { aroundUrls, between, type Dialect, fenced, keepInCode, write } from "./markup/dialect.ts";
import { length, split } from "./markup/split.ts";
import { postJson, serviceError } from "./post.ts";

const schema = field.variant("discord", { url: field.secretUrl });
type DiscordEntry = EntryOf<typeof schema>;

const HIDE_LINK_PREVIEWS = 4;

const backslashed = (text: string): string =>
  text.replace(/[\\*_~`|[\]<>]/g, "\\$&").replace(/^( *)([#-])/gm, "$1\\$2");

const markdown: Dialect = {
  escape(text, span) {
    if (span.pre || span.code) return keepInCode(text, span);
    return span.quote ? text : aroundUrls(text, backslashed);
  },
  pre: fenced,
  bold: between("**"),
  italic: between("*"),
  strike: between("~~"),
  link: (label, { link }) => `[${label}](<${link}>)`,
  code: between("`"),
};

export const discordChannel = (entry: DiscordEntry): Channel => ({
  split: (reply) => split(reply, { render: (spans) => write(spans, markdown), limit: 2000, size: length }),
  async send({ text, signal }) {
    const url = new URL(entry.url);
    // Without this, Discord reports success before it has saved the message.
    url.searchParams.set("wait", "true");
    const message = { content: text, allowed_mentions: { parse: [] }, flags: HIDE_LINK_PREVIEWS };
    const answer = await postJson<{ retry_after: number }>(url, message, signal);
    if (answer.ok) return;
    const waitSeconds = answer.body.retry_after;
    if (!waitSeconds) throw errorOf(answer);
    throw serviceError("http_429", "Discord's rate limit is reached", answer, { kind: "unavailable", waitSeconds });
  },
});

export const discord: ChannelKind<DiscordEntry> = { schema, create: discordChannel };
