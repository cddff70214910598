import type { IRequest } from "itty-router";
import { listenerOf } from "../channels/index.ts";
import type { ChatMessage } from "../channels/kind.ts";
import { usable } from "../config/entries.ts";
import { textOf } from "../lib/body.ts";
import { RouseError } from "../lib/errors.ts";
import { parseJson } from "../lib/json.ts";
import { iso, SECOND } from "../lib/time.ts";
import { verify } from "../services/signatures/verify.ts";
import type { App } from "../types/app.ts";
import type { Handling, InboundMessage } from "../types/message.ts";
import { MAIN_SESSION } from "../types/message.ts";
import type { Author } from "../types/thread.ts";
import { takePress } from "./approvals.ts";
import { dispatchOwnersWords } from "./owners-words.ts";

const MAX_BODY = 1024 * 1024;

/** POST /channel/:id. Whatever is not an owner's message gets a 200 too, or the service would send it again. */
export async function receiveOwnerMessage(request: IRequest, app: App): Promise<object> {
  const entry = app.config.channels.find(({ id }) => id === request.params.id);
  const listener = entry && listenerOf(entry);
  if (!listener) throw new RouseError("unknown_channel", "no channel listens at this address", { status: 404 });
  usable(app.config.channels, "channel", entry.id);
  const { sender, secret, owners, threads, hear, press } = listener;
  const { body } = await verify(sender, [secret], request, MAX_BODY);
  const sent = await textOf(request.headers, body, MAX_BODY);
  // Slack sends a press as a form, with its JSON in one field.
  const payload = parseJson(sent.startsWith("payload=") ? (new URLSearchParams(sent).get("payload") ?? "") : sent);

  const greeting = sender.handshake?.(payload);
  if (greeting) return greeting;
  const pressed = press(payload);
  if (pressed) return takePress(app, entry.id, owners, pressed);
  const incoming = hear(payload);
  if (!incoming?.text.text) return { status: "filtered", reason: "not a person's new message" };
  if (!owners.includes(incoming.user)) return { status: "filtered", reason: `${incoming.user} is not in owners` };

  const [quoted, author] = await Promise.all([
    incoming.quoted(),
    threads ? authorOf(app, entry.id, incoming) : undefined,
  ]);
  const { text, outside } = incoming.text;
  const message: InboundMessage = {
    id: `${entry.id}:${incoming.chat}:${incoming.id}`,
    channel: entry.type,
    peerId: incoming.user,
    chatId: author?.session ?? MAIN_SESSION,
    text,
    timestamp: iso(incoming.seconds * SECOND),
    raw: payload,
  };
  const handling: Handling = {
    trigger: "owner",
    agent: author?.agent,
    replyTo: [{ channel: entry.id, chat: incoming.chat, thread: incoming.thread }],
    outside,
    // Forwarded text is a stranger's, so it gets no skills.
    skills: incoming.isForwarded ? [] : undefined,
    files: incoming.files.length > 0 ? incoming.files.map((file) => ({ ...file, channel: entry.id })) : undefined,
    quoted,
  };
  return { status: await dispatchOwnersWords(app, message, handling, { edgeCache: true }), id: message.id };
}

/** Throws if the bus is down, so that the service resends. A guess could put one message into two sessions. */
async function authorOf(
  app: App,
  channel: string,
  { chat, answers: anchor }: ChatMessage,
): Promise<Author | undefined> {
  return anchor ? app.object("bus").authorOf({ channel, chat, anchor }) : undefined;
}
