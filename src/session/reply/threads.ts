import { setUpAgent } from "../../agents/index.ts";
import { listenerOf, setUpChannel } from "../../channels/index.ts";
import type { Posted } from "../../types/channel.ts";
import { targetsOrAlerts } from "../../types/destination.ts";
import { MAIN_SESSION, type Target } from "../../types/message.ts";
import { ofBot } from "../../types/thread.ts";
import type { SessionContext } from "../context.ts";
import { destinationFor } from "../routing.ts";
import type { StoredMessage } from "../store/record.ts";
import { settingsOf } from "./deliveries.ts";

/** The prefix of the sessions that post alerts and approval requests. Answers to those go to `main`. */
const OWN_SESSIONS = "rouse:";

function hasThreads({ app }: SessionContext, channel: string): boolean {
  const entry = app.config.channels.find(({ id }) => id === channel);
  return Boolean(entry && listenerOf(entry)?.threads);
}

/** Keyed by the channel's settings, since a thread is useless once the channel points elsewhere. */
const threadKey = ({ app }: SessionContext, channel: string): string => `thread:${settingsOf(app.config, channel)}`;

/** Adds the session's thread to a target that names no chat. */
export function inThread(context: SessionContext, target: Target): Target {
  if (target.chat || !hasThreads(context, target.channel)) return target;
  return { ...target, ...context.store.get<Omit<Target, "channel">>(threadKey(context, target.channel)) };
}

export const threadedTargets = (context: SessionContext, stored: StoredMessage): Target[] =>
  destinationFor(context, stored).targets.map((target) => inThread(context, target));

/** Where a message's requests for approval are posted. */
export const requestTargets = (context: SessionContext, stored: StoredMessage): Target[] =>
  targetsOrAlerts(context.app.config, threadedTargets(context, stored));

/** Routes the owner's answers to a post back to this session. A topic's first post starts its thread. */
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
  const { hasPostThreads, bot } = setUpChannel(app, channel).channel;
  if (hasPostThreads && !thread && stored.handling.isTopic)
    store.set(threadKey(context, channel), { chat, thread: postId });

  const { agent } = destinationFor(context, stored);
  const canAnswer = !stored.handling.resets && !setUpAgent(app, agent).echoes;
  reporter.tell({
    posted: {
      channel,
      chat,
      anchor: ofBot(bot, (hasPostThreads && thread) || postId),
      session,
      agent: canAnswer ? agent : undefined,
    },
  });
}
