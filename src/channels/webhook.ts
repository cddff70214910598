import * as z from "zod";
import type { EntryOf } from "../config/entries.ts";
import * as field from "../config/fields.ts";
import type { Mistake } from "../config/issues.ts";
import { utf8 } from "../lib/bytes.ts";
import { errorOf, request } from "../lib/client.ts";
import { base64Secret } from "../services/signatures/hmac.ts";
import { senders } from "../services/signatures/senders.ts";
import { sign } from "../services/signatures/verify.ts";
import type { Channel } from "../types/channel.ts";
import { HOPS_HEADER } from "../types/channel.ts";
import type { ChannelKind } from "./kind.ts";
import { channelSchema } from "./kind.ts";
import { splitAsWritten } from "./markup/split.ts";
import { wrongService } from "./post.ts";
import { bodyField, fillBody, hasPlaceholder, mistakesInBody } from "./webhook-body.ts";

const schema = channelSchema("webhook", {
  url: field.webhookUrl,
  secret: field.secret(base64Secret).optional(),
  headers: field.headers.optional().describe("Sent with each post."),
  maxBytes: z.int().min(16).optional().describe("A reply that takes more bytes in JSON goes in parts."),
  body: bodyField.optional().describe("Any JSON. Its strings may hold {text}, {id}, {sessionId} and ${NAME}."),
});
type WebhookEntry = EntryOf<typeof schema>;

/** A receiver may answer anything, so only a login form shows that the post went nowhere. */
const PASSWORD_FIELD = /^\s*<.*\stype=["']?password/is;

/** Escapes count, so that a part fits a receiver's limit on the request as well as one on the text. */
const bytesInJson = (text: string): number => utf8(JSON.stringify(text)).length - '""'.length;

/** Posts the reply as written, signed as Standard Webhooks when there is a secret. */
const webhookChannel = ({ url, secret, headers: given, maxBytes, body: template }: WebhookEntry): Channel => ({
  split: ({ text }) => (maxBytes ? splitAsWritten(text, maxBytes, bytesInJson) : [text]),
  async send({ id: messageId, part, sessionId, text, hops, signal }) {
    // Each part gets its own id, so that a receiver does not drop it as a duplicate.
    const id = part ? `${messageId}:${part.number}/${part.of}` : messageId;
    const values = { id, sessionId, text };
    const body = JSON.stringify(template === undefined ? values : fillBody(template, values));
    // A header holds only ASCII, and a sender's delivery id may be anything.
    const signature = secret ? await sign(senders.standard, secret, { id: encodeURI(id.toWellFormed()), body }) : {};
    const headers = new Headers({ "content-type": "application/json" });
    for (const [name, value] of Object.entries({ ...given, ...signature, [HOPS_HEADER]: String(hops + 1) }))
      headers.set(name, value);
    const answer = await request(url, { method: "POST", headers, body, signal });
    if (!answer.ok) throw errorOf(answer);
    if (PASSWORD_FIELD.test(answer.text)) throw wrongService("a webhook");
  },
});

const check = ({ headers = {}, body }: WebhookEntry): Mistake[] => [
  ...Object.entries(headers).flatMap(([name, value]) =>
    hasPlaceholder(value) ? { path: ["headers", name], cause: 'a placeholder is filled in only in "body"' } : [],
  ),
  ...(body === undefined ? [] : mistakesInBody(body)),
];

export const webhook: ChannelKind<WebhookEntry> = { schema, create: webhookChannel, check };
