import type { MessageEnded } from "../types/event.ts";
import { MAIN_SESSION } from "../types/message.ts";
import type { Log } from "./log.ts";

const SEARCHED = 100;
const KEPT = 3;

/** Previews of the last replies in a chat, oldest first. Omits `main`'s replies, which are in its history. */
export const postsIn = (log: Log, channel: string, chat: string): string[] =>
  log
    .page({ names: ["message:done"], limit: SEARCHED })
    .events.map(({ data }) => data as unknown as MessageEnded)
    // Omit approval requests: their turn is in the owner's history, or has not ended yet.
    .filter(({ chats, trigger }) => chats?.[channel] === chat && trigger !== "approval")
    .slice(0, KEPT)
    .flatMap(({ sessionId, reply }) => (reply && sessionId !== MAIN_SESSION ? reply : []))
    .reverse();
