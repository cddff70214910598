import type { EntryOf } from "../config/entries.ts";
import * as field from "../config/fields.ts";
import { errorOf } from "../lib/client.ts";
import type { Channel } from "../types/channel.ts";
import type { ChannelKind } from "./kind.ts";
import { channelSchema } from "./kind.ts";
import { aroundUrls, between, type Dialect, fenced, keepInCode, write } from "./markup/dialect.ts";
import { length, split } from "./markup/split.ts";
import { postJson, serviceError, wrongService } from "./post.ts";

const schema = channelSchema("discord", { url: field.webhookUrl });
type DiscordEntry = EntryOf<typeof schema>;

const HIDE_LINK_PREVIEWS = 4;

/** The form that Discord asks of every client. */
const HEADERS = { "user-agent": "DiscordBot (rouse, 1)" };
/** No such channel or thread, no access, an archived thread, and a forum that needs a thread. */
const WRONG_PLACE = [10003, 50001, 50013, 50083, 160005, 220001, 220002, 220003, 220004];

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
    const answer = await postJson<{ id: string; retry_after: number; code: number; message: string }>(
      url,
      message,
      signal,
      HEADERS,
    );
    if (answer.ok && answer.text && !answer.body.id) throw wrongService("Discord");
    if (answer.ok) return;
    const { code = 0, message: cause } = answer.body;
    if (WRONG_PLACE.includes(code)) {
      const fix = "check the webhook's channel; for a forum or a thread, end url with ?thread_id=…";
      throw serviceError(`discord_${code}`, `Discord answered ${code}: ${cause}`, answer, { kind: "setup", fix });
    }
    const waitSeconds = answer.body.retry_after;
    if (!waitSeconds) throw errorOf(answer);
    throw serviceError("http_429", "Discord's rate limit is reached", answer, { kind: "unavailable", waitSeconds });
  },
});

export const discord: ChannelKind<DiscordEntry> = { schema, create: discordChannel };
