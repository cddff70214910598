import type { MessageEnded } from "../types/event.ts";
import type { RecentPost } from "../types/thread.ts";
import type { Log } from "./log.ts";

const SEARCHED = 100;
const KEPT = 20;

/** The starts of the last replies in a chat, newest first. */
export const recentPosts = (log: Log, channel: string, chat: string): RecentPost[] =>
  log
    .page({ names: ["message:done"], limit: SEARCHED })
    .events.map(({ data }) => data as unknown as MessageEnded)
    // Omit requests and notices: their turn is in the owner's history, or has not ended yet.
    .filter(({ chats, trigger }) => chats?.[channel] === chat && trigger !== "approval" && trigger !== "notice")
    .slice(0, KEPT)
    .flatMap(({ sessionId, messageId, trigger, reply }) => (reply ? { sessionId, messageId, trigger, reply } : []));
