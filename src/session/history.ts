import { editionOf } from "../config/load.ts";
import { cut } from "../lib/text.ts";
import type { Turn } from "../types/agent.ts";
import type { SessionContext } from "./context.ts";
import type { Inbox } from "./inbox.ts";
import { textOf } from "./record.ts";

const MAX_TURNS = 20;
export const MAX_HISTORY = 50_000;
/** Skipped messages and a digest's members are no turns; this bounds the search past them. */
const LOOK_BACK = 1000;

/** How much history the session's last agent to complain can take. */
interface Room {
  agent: string;
  edition: string;
  characters: number;
}

/** A turn's history. What an agent could not take is remembered until the config changes, since its model may have. */
export function historyOf(
  { app, inbox, store }: SessionContext,
  seq: number,
  agent: string,
): Pick<Turn, "history" | "shortenHistory"> {
  const history = (): ReturnType<Turn["history"]> => {
    const room = store.get<Room>("historyRoom");
    return historyBefore(
      inbox,
      seq,
      room?.agent === agent && room.edition === editionOf(app.config) ? room.characters : MAX_HISTORY,
    );
  };
  const setRoom = (characters: number): void =>
    store.set("historyRoom", { agent, edition: editionOf(app.config), characters } satisfies Room);
  return {
    history,
    shortenHistory() {
      const turns = history();
      if (turns.length === 0) {
        // The message itself is too long, which must not cost the turns after it their history.
        if (store.get<Room>("historyRoom")) setRoom(MAX_HISTORY);
        return false;
      }
      const characters = Math.floor(
        turns.reduce((sum, { prompt, reply }) => sum + prompt.text.length + reply.text.length, 0) / 2,
      );
      setRoom(characters);
      return true;
    },
  };
}

/** The latest answered turns before `seq` that fit in so many characters, oldest first. */
function historyBefore(inbox: Inbox, seq: number, characters: number): ReturnType<Turn["history"]> {
  const { found: answered } = inbox.measure(
    0,
    "seq < ? AND seq >= ? AND progress ->> 'reply' IS NOT NULL ORDER BY seq DESC LIMIT ?",
    seq,
    seq - LOOK_BACK,
    MAX_TURNS,
  );
  const turns: ReturnType<Turn["history"]> = [];
  let room = characters;
  // One at a time, since twenty of the largest would not fit in memory.
  for (const { id } of answered) {
    const stored = inbox.get(id);
    if (!stored?.progress.reply) continue;
    // Cutting lets the latest turn fit, however long it was.
    const prompt = cut(stored.progress.digestText ?? textOf(stored), MAX_HISTORY / 2);
    const reply = cut(stored.progress.reply, MAX_HISTORY / 2);
    room -= prompt.text.length + reply.text.length;
    if (room < 0) break;
    turns.unshift({ prompt, reply });
  }
  return turns;
}
