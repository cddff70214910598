import type { ChatMessage, Listener } from "../../channels/kind.ts";
import { iso, SECOND } from "../../lib/time.ts";
import { withTimeout } from "../../lib/timeout.ts";
import type { App } from "../../types/app.ts";
import type { Handling, InboundMessage } from "../../types/message.ts";
import { MAIN_SESSION } from "../../types/message.ts";
import { type Author, ofBot } from "../../types/thread.ts";

const REACTION_TIMEOUT = 10 * SECOND;

export interface ListeningChannel {
  id: string;
  type: string;
  listener: Listener;
}

/** Turns what an owner wrote in a chat into a message for the session that should answer it. */
export async function ownersMessage(
  app: App,
  channel: ListeningChannel,
  incoming: ChatMessage,
  payload: unknown,
): Promise<{ message: InboundMessage; handling: Handling }> {
  const [quoted, author] = await Promise.all([
    incoming.quoted(),
    channel.listener.threads ? authorOf(app, channel.id, incoming) : undefined,
  ]);
  const { text, outside } = incoming.text;
  const files = [...incoming.files, ...(quoted?.files ?? [])];
  const message: InboundMessage = {
    id: `${channel.id}:${incoming.chat}:${ofBot(incoming.bot, incoming.id)}`,
    channel: channel.type,
    peerId: incoming.user,
    chatId: author?.session ?? MAIN_SESSION,
    text,
    timestamp: iso(incoming.seconds * SECOND),
    raw: payload,
  };
  const handling: Handling = {
    trigger: "owner",
    agent: author?.agent,
    replyTo: [{ channel: channel.id, chat: incoming.chat, thread: incoming.thread }],
    outside,
    // Forwarded text is a stranger's, so it gets no skills.
    skills: incoming.isForwarded ? [] : undefined,
    files: files.length > 0 ? files.map((file) => ({ ...file, channel: channel.id })) : undefined,
    album: incoming.album,
    quoted: quoted?.text || undefined,
    quoteFailure: quoted?.failure,
    excerpt: quoted?.excerpt,
  };
  return { message, handling };
}

/** Reacts in the background. The reaction is only a courtesy, so a failure is ignored. */
export function showHeard(app: App, incoming: ChatMessage): void {
  app.platform.waitUntil(withTimeout(REACTION_TIMEOUT, incoming.react).catch(() => {}));
}

/** Throws if the bus is down, so that the service resends. A guess could put one message into two sessions. */
async function authorOf(app: App, channel: string, { chat, bot, answers }: ChatMessage): Promise<Author | undefined> {
  return answers ? app.object("bus").authorOf({ channel, chat, anchor: ofBot(bot, answers) }) : undefined;
}
