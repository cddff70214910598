import type { MessageEnded } from "../types/event.ts";
import { MAIN_SESSION } from "../types/message.ts";
import type { Log } from "./log.ts";

const SEARCHED = 100;
const KEPT = 3;

/** The starts of the last replies that went to a chat, oldest first. Without `main`'s own: it has its history for those. */
export const postsIn = (log: Log, channel: string, chat: string): string[] =>
  log
    .page({ names: ["message:done"], limit: SEARCHED })
    .events.map(({ data }) => data as unknown as MessageEnded)
    // A request for approval is about a turn that the owner's history has, or that has not ended yet.
    .filter(({ chats, trigger }) => chats?.[channel] === chat && trigger !== "approval")
    .slice(0, KEPT)
    .flatMap(({ sessionId, reply }) => (reply && sessionId !== MAIN_SESSION ? reply : []))
    .reverse();
