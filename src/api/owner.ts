import type { IRequest } from "itty-router";
import { hearSlack } from "../channels/slack/hear.ts";
import { hearTelegram } from "../channels/telegram/hear.ts";
import { usable } from "../config/entries.ts";
import { parseJson, readBody } from "../lib/body.ts";
import { RouseError } from "../lib/errors.ts";
import { foreign } from "../lib/text.ts";
import { iso, SECOND } from "../lib/time.ts";
import { senders, telegram } from "../services/signatures/senders.ts";
import { verify } from "../services/signatures/verify.ts";
import { dispatchInbound } from "../session/dispatch.ts";
import type { App } from "../types/app.ts";
import type { ConfigOf } from "../types/channel.ts";
import type { Handling, InboundMessage } from "../types/message.ts";

type Listener = ConfigOf<"slack" | "telegram"> & { secret: string; owners: string[] };

const MAX_BODY = 1024 * 1024;

/** POST /channel/:id. Whatever is not an owner's message gets a 200 too, or the service would send it again. */
export async function receiveOwnerMessage(request: IRequest, app: App): Promise<object> {
  const config = listener(app, request.params.id);
  const body = await readBody(request, MAX_BODY);
  const sender = config.type === "slack" ? senders.slack : telegram;
  await verify(sender, [config.secret], request, body);
  const payload = parseJson(new TextDecoder().decode(body));

  const greeting = sender.handshake?.(payload);
  if (greeting) return greeting;
  const heard = config.type === "slack" ? hearSlack(payload, config) : hearTelegram(payload);
  if (!heard?.text.trim()) return { status: "filtered", reason: "not a person's new text message" };
  if (!config.owners.includes(heard.user)) return { status: "filtered", reason: `${heard.user} is not in owners` };

  const message: InboundMessage = {
    id: `${config.id}:${heard.chat}:${heard.id}`,
    channel: config.type,
    peerId: heard.user,
    chatId: "main",
    text: heard.text,
    timestamp: iso(heard.seconds * SECOND),
    raw: payload,
  };
  const handling: Handling = {
    trigger: "owner",
    replyTo: [{ channel: config.id, chat: heard.chat, thread: heard.thread }],
    outside: heard.forwarded ? foreign(heard.text).outside : undefined,
    quoted: await heard.quoted(),
  };
  return { status: await dispatchInbound(app, message, handling), id: message.id };
}

function listener(app: App, id: string | undefined): Listener {
  const config = app.config.channels.find((channel) => channel.id === id);
  if (!config || !("owners" in config) || !config.owners?.length) {
    throw new RouseError("unknown_channel", "no channel listens at this address", { status: 404 });
  }
  return usable(app.config.channels, "channel", config.id) as Listener;
}
