import type { EntryOf } from "../config/entries.ts";
import * as field from "../config/fields.ts";
import { errorOf, request } from "../lib/client.ts";
import { RouseError } from "../lib/errors.ts";
import { SECOND } from "../lib/time.ts";
import type { Channel } from "../types/channel.ts";
import type { ChannelKind } from "./kind.ts";
import { channelSchema } from "./kind.ts";
import { plain, write } from "./markup/dialect.ts";
import { length, split } from "./markup/split.ts";
import { endpoint, postJson, wrongService } from "./post.ts";

const schema = channelSchema("imessage", {
  url: field.url,
  password: field.secret(field.setting()),
  chatGuid: field.setting(),
});
type ImessageEntry = EntryOf<typeof schema>;

const PING_TIMEOUT_MS = 10 * SECOND;
/** BlueBubbles itself waits up to two minutes for the message to show in the Mac's database. */
const SEND_TIMEOUT_MS = 125 * SECOND;
/** Deno repeats a request by itself when a reused connection drops, so none is kept open. */
const NO_REUSE = { connection: "close" };

/** iMessage through a BlueBubbles server, which cannot tell a repeated send from a new one. */
export function imessageChannel({ url, password, chatGuid }: ImessageEntry): Channel {
  const urlOf = (path: string): URL => endpoint(url, `api/v1/${path}?password=${encodeURIComponent(password)}`);
  return {
    timeoutMs: PING_TIMEOUT_MS + SEND_TIMEOUT_MS,
    unsafeToRepeat: true,
    split: (reply) => split(reply, { render: (spans) => write(spans, plain), limit: 10_000, size: length }),
    async send({ text, signal }) {
      await checkAwake(urlOf("ping"));
      const message = { chatGuid, message: text, tempGuid: crypto.randomUUID(), method: "apple-script" };
      const answer = await postJson<{ status: number }>(urlOf("message/text"), message, signal, NO_REUSE).catch(
        (error: unknown) => {
          throw outcomeUnknown(RouseError.from(error));
        },
      );
      if (answer.ok && !answer.body.status) throw wrongService("BlueBubbles");
      if (answer.ok) return;
      throw answer.status >= 500 && answer.status !== 503 ? outcomeUnknown(errorOf(answer)) : errorOf(answer);
    },
  };
}

/** A sleeping Mac looks like a connection lost mid-send. Pinging first makes the sleeping case safe to retry. */
async function checkAwake(ping: URL): Promise<void> {
  const signal = AbortSignal.timeout(PING_TIMEOUT_MS);
  const answer = await request(ping, { headers: NO_REUSE, signal }).catch(() => undefined);
  if (answer && answer.status < 500) return;
  throw new RouseError("no_connection", `BlueBubbles at ${ping.host} does not answer`, {
    kind: "unavailable",
    fix: "wake the Mac, and check BlueBubbles and its tunnel",
  });
}

const outcomeUnknown = ({ message }: RouseError): RouseError =>
  new RouseError("outcome_unknown", `the iMessage may have been sent, so it is not sent again (${message})`, {
    kind: "refused",
    fix: "look in Messages, and retry if it is missing",
  });

export const imessage: ChannelKind<ImessageEntry> = { schema, create: imessageChannel };
