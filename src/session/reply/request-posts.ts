import { setUpChannel } from "../../channels/index.ts";
import type { RequestPost } from "../../types/approval.ts";
import type { PostRef } from "../../types/thread.ts";
import type { SessionContext } from "../context.ts";
import type { StoredMessage } from "../store/record.ts";
import { settingsOf } from "./deliveries.ts";

/** Limits the rows that each reply of the owner's reads. */
const LOOK_BACK = 1000;
const MAX_IN_THREAD = 20;

/** Finds a post's id anywhere in the record of a delivery. `requestPosts` then checks what it is the id of. */
const MENTIONS = `seq > ? AND instr(progress -> 'delivery', json_quote(?)) ORDER BY seq DESC LIMIT ${MAX_IN_THREAD}`;

/** The posts of one message, or the requests that an answer to a post can mean, newest first. */
export function requestPosts(context: SessionContext, query: string | PostRef): RequestPost[] {
  const { app, inbox } = context;
  const postsOf = (id: string): RequestPost[] => {
    const stored = inbox.get(id);
    return stored ? postsIn(context, stored) : [];
  };
  if (typeof query === "string") return postsOf(query);
  const { channel, chat, anchor } = query;
  const { hasPostThreads } = setUpChannel(app, channel).channel;
  const { found } = inbox.measure(0, MENTIONS, inbox.lastSeq() - LOOK_BACK, anchor);
  return found
    .flatMap(({ id }) => postsOf(id))
    .filter((post) => post.channel === channel && post.chat === chat)
    .filter(({ postIds, thread }) => postIds.includes(anchor) || (hasPostThreads && thread === anchor));
}

/** Each post has the name that its channel has today. An earlier bot's posts are left out. */
function postsIn({ app }: SessionContext, { handling, progress }: StoredMessage): RequestPost[] {
  const { config } = app;
  const { deliveries, queued } = progress.delivery;
  const id = handling.asksFor?.id;
  return deliveries.flatMap(({ channel, sentTo: chat, postId, thread, bot }) => {
    const entry =
      config.channels.find((each) => each.id === channel) ??
      config.channels.find((each) => settingsOf(config, each.id) === queued?.[channel]?.settings);
    if (!id || !entry || !chat || !postId) return [];
    if (bot && bot !== setUpChannel(app, entry.id).channel.bot) return [];
    const postIds = [...(queued?.[channel]?.earlierPosts ?? []), postId];
    return [{ id, channel: entry.id, chat, thread, postId, postIds }];
  });
}
