import type { EntryOf } from "../config/entries.ts";
import * as field from "../config/fields.ts";
import { hmac, hmacKey, toBase64, utf8 } from "../lib/bytes.ts";
import { errorOf } from "../lib/client.ts";
import { SECOND } from "../lib/time.ts";
import type { Channel } from "../types/channel.ts";
import type { ChannelKind } from "./kind.ts";
import { channelSchema } from "./kind.ts";
import { plain, write } from "./markup/dialect.ts";
import { type Format, split } from "./markup/split.ts";
import { type Meaning, postJson, serviceError } from "./post.ts";

const schema = channelSchema("feishu", { url: field.webhookUrl, secret: field.secret(field.setting()).optional() });
type FeishuEntry = EntryOf<typeof schema>;

const FORMAT: Format = {
  // A zero-width space keeps `<at user_id="all">` from calling everyone.
  render: (spans) => write(spans, plain).replace(/<(?=\/?at\b)/gi, "<\u200b"),
  // The whole request may have 20 KB.
  limit: 19_000,
  size: (part) => utf8(JSON.stringify(part)).length,
};

const MEANINGS: Record<number, Meaning> = {
  11232: { kind: "unavailable" },
  19001: { kind: "setup", fix: "copy the bot's webhook address again" },
  19007: { kind: "setup", fix: "enable the bot in its group" },
  19021: { kind: "setup", fix: "set secret to the bot's signing secret" },
  19022: { kind: "setup", fix: "replace the bot's IP allow list with a signature" },
  19024: { kind: "refused", fix: "replace the bot's keywords with a signature" },
};

export const feishuChannel = ({ url, secret }: FeishuEntry): Channel => ({
  split: (reply) => split(reply, FORMAT),
  async send({ text, signal }) {
    const message = { msg_type: "text", content: { text }, ...(secret && (await signature(secret))) };
    const answer = await postJson<{ code: number; msg: string }>(url, message, signal);
    const { code, msg = "" } = answer.body;
    if (answer.ok && code === 0) return;
    // 9499 is a malformed request, unless its words say that it is a rate limit.
    const named = /too many request/i.test(msg) ? { kind: "unavailable" as const } : MEANINGS[code ?? 0];
    const meaning = code && (named ?? (answer.ok && { kind: "refused" as const }));
    throw meaning
      ? serviceError(`feishu_${code}`, `Feishu answered ${code}: ${msg}`, answer, meaning)
      : errorOf(answer);
  },
});

/** Feishu puts the time and the secret in the key, and signs an empty message. */
async function signature(secret: string): Promise<{ timestamp: string; sign: string }> {
  const timestamp = String(Math.floor(Date.now() / SECOND));
  return { timestamp, sign: toBase64(await hmac(await hmacKey(utf8(`${timestamp}\n${secret}`)))) };
}

export const feishu: ChannelKind<FeishuEntry> = { schema, create: feishuChannel };
