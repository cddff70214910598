import { listenerOf } from "../../channels/index.ts";
import { usable } from "../../config/entries.ts";
import { RouseError } from "../../lib/errors.ts";
import { makeFindable } from "../../session/chat/elsewhere.ts";
import type { App } from "../../types/app.ts";
import { takePress } from "../approvals.ts";
import { type ListeningChannel, ownersMessage, showHeard } from "./message.ts";
import { noteStranger } from "./reports.ts";
import { requestMeant, takeRevision } from "./revision.ts";
import { actsOnArrival, dispatchOwnersWords, isCommand } from "./words.ts";

export const MAX_PAYLOAD = 1024 * 1024;

/** Throws unless the channel exists, listens and has its secrets. */
export function listeningChannel(app: App, id: string): ListeningChannel {
  const entry = app.config.channels.find((channel) => channel.id === id);
  const listener = entry && listenerOf(entry);
  if (!listener) throw new RouseError("unknown_channel", "no channel listens at this address", { status: 404 });
  usable(app.config.channels, "channel", id);
  return { id, type: entry.type, listener };
}

/**
 * Takes one payload that is known to come from the channel's service. It is safe to repeat. If it throws, the payload
 * must be delivered again.
 */
export async function takePayload(app: App, channel: ListeningChannel, payload: unknown): Promise<object> {
  const { owners, hear, press } = channel.listener;
  const pressed = press(payload);
  if (pressed) return takePress(app, channel.id, owners, pressed);
  const incoming = hear(payload);
  if (!incoming?.text.text) return { status: "filtered", reason: "not a person's new message" };
  if (!owners.includes(incoming.user)) {
    noteStranger(app, channel.id, incoming.user, `${incoming.chat}:${incoming.id}`);
    return { status: "filtered", reason: `${incoming.user} is not in owners` };
  }

  // Looking up the post that is answered can take a second, which /stop does not have.
  const heard = actsOnArrival(incoming.text) ? { ...incoming, quoted: async () => undefined } : incoming;
  const { message, handling } = await ownersMessage(app, channel, heard, payload);
  // A command in reply to a request is for the session that asked.
  const request = isCommand(incoming.text) ? await requestMeant(app, channel.id, incoming, message) : undefined;
  if (request) [message.chatId, handling.meant] = [request.sessionId, request.messageId];
  const revised = isCommand(incoming.text)
    ? undefined
    : await takeRevision(app, channel.id, incoming, { message, handling });
  const status = revised ?? (await dispatchOwnersWords(app, message, handling, { edgeCache: true }));
  if (status === "accepted") showHeard(app, incoming);
  await makeFindable(app, message.chatId);
  return { status, id: message.id };
}
