import { setUpAgent } from "../../agents/index.ts";
import { listenerOf, setUpChannel } from "../../channels/index.ts";
import type { Posted } from "../../types/channel.ts";
import { MAIN_SESSION, type Target } from "../../types/message.ts";
import type { SessionContext } from "../context.ts";
import { destinationFor } from "../routing.ts";
import type { StoredMessage } from "../store/record.ts";
import { settingsOf } from "./deliveries.ts";

/** Those that Rouse posts its alerts and requests from. An answer to one is for `main`. */
const OWN_SESSIONS = "rouse:";

function hasThreads({ app }: SessionContext, channel: string): boolean {
  const entry = app.config.channels.find(({ id }) => id === channel);
  return Boolean(entry && listenerOf(entry)?.threads);
}

/** By the channel's settings, since a thread is of no use once the channel leads elsewhere. */
const threadKey = ({ app }: SessionContext, channel: string): string => `thread:${settingsOf(app.config, channel)}`;

/** The session's own thread, for a post that names no place. */
export function inThread(context: SessionContext, target: Target): Target {
  if (target.chat || !hasThreads(context, target.channel)) return target;
  return { ...target, ...context.store.get<Omit<Target, "channel">>(threadKey(context, target.channel)) };
}

/** Has the owner's answers to a post come to this session. The first post on a topic begins its thread. */
export function notePost(
  context: SessionContext,
  stored: StoredMessage,
  target: Target,
  { chat, postId }: Posted,
): void {
  const { app, store, reporter } = context;
  const { channel, thread } = target;
  const session = stored.message.chatId;
  if (!chat || !postId || session === MAIN_SESSION || session.startsWith(OWN_SESSIONS) || !hasThreads(context, channel))
    return;
  const { hasPostThreads } = setUpChannel(app, channel).channel;
  if (hasPostThreads && !thread && stored.handling.isTopic)
    store.set(threadKey(context, channel), { chat, thread: postId });

  const { agent } = destinationFor(context, stored);
  const canAnswer = !stored.handling.resets && !setUpAgent(app, agent).echoes;
  reporter.tell({
    posted: {
      channel,
      chat,
      anchor: (hasPostThreads && thread) || postId,
      session,
      agent: canAnswer ? agent : undefined,
    },
  });
}
