import type { MessageEnded } from "../types/event.ts";
import type { Log } from "./log.ts";

const SEARCHED = 100;
const KEPT = 3;

/** The starts of the last replies that went to a channel, or to any, oldest first. */
export const recentReplies = (log: Log, channel: string | undefined): string[] =>
  log
    .page({ names: ["message:done"], limit: SEARCHED })
    .events.map(({ data }) => data as unknown as MessageEnded)
    .filter(({ channels, trigger }) => (channel ? channels.includes(channel) : trigger !== "owner"))
    .flatMap(({ reply }) => reply ?? [])
    .slice(0, KEPT)
    .reverse();
