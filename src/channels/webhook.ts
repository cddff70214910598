import type { EntryOf } from "../config/entries.ts";
import * as field from "../config/fields.ts";
import { errorOf, request } from "../lib/client.ts";
import { base64Secret } from "../services/signatures/hmac.ts";
import { senders } from "../services/signatures/senders.ts";
import { sign } from "../services/signatures/verify.ts";
import type { Channel } from "../types/channel.ts";
import { HOPS_HEADER } from "../types/channel.ts";
import type { ChannelKind } from "./kind.ts";
import { channelSchema } from "./kind.ts";

const schema = channelSchema("webhook", { url: field.secretUrl, secret: field.secret(base64Secret).optional() });
type WebhookEntry = EntryOf<typeof schema>;

/** Posts the reply whole and as written, signed as Standard Webhooks when there is a secret. */
const webhookChannel = ({ url, secret }: WebhookEntry): Channel => ({
  async send({ id, sessionId, text, hops, signal }) {
    const body = JSON.stringify({ id, sessionId, text });
    // A header holds only ASCII, and a sender's delivery id may be anything.
    const signature = secret ? await sign(senders.standard, secret, { id: encodeURI(id.toWellFormed()), body }) : {};
    const headers = { ...signature, "content-type": "application/json", [HOPS_HEADER]: String(hops + 1) };
    const answer = await request(url, { method: "POST", headers, body, signal });
    if (!answer.ok) throw errorOf(answer);
  },
});

export const webhook: ChannelKind<WebhookEntry> = { schema, create: webhookChannel };
