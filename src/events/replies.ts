import type { MessageEnded } from "../types/event.ts";
import type { Log } from "./log.ts";

const SEARCHED = 100;
const KEPT = 3;

/** The starts of the last replies that went to a chat, oldest first. */
export const postsIn = (log: Log, channel: string, chat: string): string[] =>
  log
    .page({ names: ["message:done"], limit: SEARCHED })
    .events.map(({ data }) => data as unknown as MessageEnded)
    .filter(({ chats }) => chats?.[channel] === chat)
    .flatMap(({ reply }) => reply ?? [])
    .slice(0, KEPT)
    .reverse();
