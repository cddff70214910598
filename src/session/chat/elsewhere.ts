import { listenerOf } from "../../channels/index.ts";
import { SECOND } from "../../lib/time.ts";
import { withTimeout } from "../../lib/timeout.ts";
import type { App } from "../../types/app.ts";
import type { Envelope, MessageSummary, Target } from "../../types/message.ts";
import { AT_WORK, MAIN_SESSION } from "../../types/message.ts";
import type { MessageQuery } from "../../types/objects.ts";

// With `threads`, a reply goes to another session than `main`. The owner sees one chat, so commands and notices
// must take those messages into account. The bus's index knows where they are.

type Query = Omit<MessageQuery, "limit">;

const TIMEOUT = 2 * SECOND;
const LOOKED_AT = 50;

/** Puts a message that went to another session into the index at once, since a command may come right behind it. */
export async function makeFindable(app: App, session: string): Promise<void> {
  if (session === MAIN_SESSION) return;
  await withTimeout(SECOND, () => app.object("session", session).report()).catch(() => {});
}

/** The owner's messages from the command's channel that wait or run in other sessions. */
export async function waitingElsewhere(app: App, command: Envelope): Promise<MessageSummary[]> {
  const found = await inReach(app, command, { statuses: AT_WORK, trigger: "owner" });
  return found.filter(({ chatId }) => chatId !== MAIN_SESSION);
}

/** The last failed message, if the owner sent it to another session. */
export async function failedElsewhere(app: App, command: Envelope): Promise<MessageSummary[]> {
  const [last] = await inReach(app, command, { statuses: ["dead"] });
  return last && last.chatId !== MAIN_SESSION ? [last] : [];
}

/** The owner's oldest message that waits in a chat, whatever its session. */
export async function oldestWaiting(app: App, { channel, chat }: Target): Promise<MessageSummary | undefined> {
  const found = await search(app, channel, { statuses: ["queued", "running"], trigger: "owner" });
  return found.findLast(({ id }) => id.startsWith(`${channel}:${chat}:`));
}

/** A command in reply to another session's post is only for that session. */
async function inReach(app: App, { message, handling }: Envelope, query: Query): Promise<MessageSummary[]> {
  const [target] = (handling.replyTo ?? []) as Target[];
  if (!target || message.chatId !== MAIN_SESSION) return [];
  const isInReach = ({ id, chatId, trigger }: MessageSummary): boolean =>
    chatId === MAIN_SESSION || (trigger === "owner" && id.startsWith(`${target.channel}:`));
  return (await search(app, target.channel, query)).filter(isInReach);
}

/** Newest first. Finds nothing without `threads`, or while the bus is down, since the chat must work then too. */
async function search(app: App, channel: string, query: Query): Promise<MessageSummary[]> {
  const entry = app.config.channels.find(({ id }) => id === channel);
  if (!entry || !listenerOf(entry)?.threads) return [];
  const find = () => app.object("bus").findMessages({ ...query, limit: LOOKED_AT });
  return (await withTimeout(TIMEOUT, find).catch(() => undefined))?.messages ?? [];
}
