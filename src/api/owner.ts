import type { IRequest } from "itty-router";
import { listenerOf } from "../channels/index.ts";
import { usable } from "../config/entries.ts";
import { parseJson, readBody } from "../lib/body.ts";
import { RouseError } from "../lib/errors.ts";
import { foreign } from "../lib/text.ts";
import { iso, SECOND } from "../lib/time.ts";
import { verify } from "../services/signatures/verify.ts";
import { dispatchInbound } from "../session/dispatch.ts";
import type { App } from "../types/app.ts";
import type { Handling, InboundMessage } from "../types/message.ts";

const MAX_BODY = 1024 * 1024;

/** POST /channel/:id. Whatever is not an owner's message gets a 200 too, or the service would send it again. */
export async function receiveOwnerMessage(request: IRequest, app: App): Promise<object> {
  const entry = app.config.channels.find(({ id }) => id === request.params.id);
  const listener = entry && listenerOf(entry);
  if (!listener) throw new RouseError("unknown_channel", "no channel listens at this address", { status: 404 });
  usable(app.config.channels, "channel", entry.id);
  const { sender, secret, owners, hear } = listener;
  const body = await readBody(request, MAX_BODY);
  await verify(sender, [secret], request, body);
  const payload = parseJson(new TextDecoder().decode(body));

  const greeting = sender.handshake?.(payload);
  if (greeting) return greeting;
  const heard = hear(payload);
  if (!heard?.text.trim()) return { status: "filtered", reason: "not a person's new text message" };
  if (!owners.includes(heard.user)) return { status: "filtered", reason: `${heard.user} is not in owners` };

  const message: InboundMessage = {
    id: `${entry.id}:${heard.chat}:${heard.id}`,
    channel: entry.type,
    peerId: heard.user,
    chatId: "main",
    text: heard.text,
    timestamp: iso(heard.seconds * SECOND),
    raw: payload,
  };
  const handling: Handling = {
    trigger: "owner",
    replyTo: [{ channel: entry.id, chat: heard.chat, thread: heard.thread }],
    outside: heard.forwarded ? foreign(heard.text).outside : undefined,
    quoted: await heard.quoted(),
  };
  return { status: await dispatchInbound(app, message, handling, { edgeCache: true }), id: message.id };
}
