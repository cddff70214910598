import { editionOf } from "../../config/load.ts";
import { cut, hasOutside } from "../../lib/text.ts";
import { DAY } from "../../lib/time.ts";
import type { EarlierTurn, Turn } from "../../types/agent.ts";
import type { Exposure } from "../../types/exposure.ts";
import type { SessionContext } from "../context.ts";
import type { Inbox } from "../store/inbox.ts";
import type { StoredMessage } from "../store/record.ts";
import { textOf } from "../store/record.ts";

const MAX_TURNS = 20;
export const MAX_HISTORY = 50_000;
/** Skipped messages and a digest's members are no turns; this bounds the search past them. */
const LOOK_BACK = 1000;

/** How much the session's last agent to complain can take, history and prompt together. */
interface Room {
  agent: string;
  edition: string;
  characters: number;
  until: number;
}

/**
 * A turn's history. What an agent could not take is remembered until the config changes, since its model may have,
 * and for a day at most, since a tool's long result may have been the cause.
 */
export function historyOf(
  { app, inbox, store }: SessionContext,
  stored: StoredMessage,
  { agent, prompt, noteExposure }: Pick<Turn, "agent" | "prompt" | "noteExposure">,
): Pick<Turn, "history" | "shortenHistory"> {
  const edition = (): string => editionOf(app.config);
  const history = (): ReturnType<Turn["history"]> => {
    const room = store.get<Room>("historyRoom");
    const holds = room?.agent === agent && room.edition === edition() && room.until > Date.now();
    const turns = historyBefore(
      inbox,
      stored,
      Math.min(holds ? room.characters - prompt.text.length : Infinity, MAX_HISTORY),
    );
    for (const { exposure } of turns) if (exposure) noteExposure(exposure);
    return turns.map(({ exposure, ...turn }) => turn);
  };
  return {
    history,
    shortenHistory() {
      const size = history().reduce((sum, turn) => sum + turn.prompt.text.length + turn.reply.text.length, 0);
      const characters = prompt.text.length + Math.floor(size / 2);
      // With no history left the message itself is too long, which says nothing of the turns after it.
      const room: Room | undefined = size
        ? { agent, edition: edition(), characters, until: Date.now() + DAY }
        : undefined;
      store.set("historyRoom", room);
      return size > 0;
    },
  };
}

/** The latest answered turns of the same conversation that fit in so many characters, oldest first. */
function historyBefore(
  inbox: Inbox,
  { seq, progress }: StoredMessage,
  characters: number,
): (EarlierTurn & { exposure?: Exposure })[] {
  const { found: answered } = inbox.measure(
    0,
    `seq < ? AND seq >= ? AND progress ->> 'reply' IS NOT NULL AND progress ->> 'conversation' IS ?
      ORDER BY seq DESC LIMIT ?`,
    seq,
    seq - LOOK_BACK,
    progress.conversation ?? null,
    MAX_TURNS,
  );
  const turns: (EarlierTurn & { exposure?: Exposure })[] = [];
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
    turns.unshift({
      prompt,
      reply,
      trigger: stored.handling.trigger,
      askedAt: stored.progress.askedAt ?? stored.message.timestamp,
      exposure: [prompt, reply].some(hasOutside) ? "history" : exposureBy(stored),
    });
  }
  return turns;
}

/** A reply is not fenced, and can repeat whatever its turn had read. The first release kept only the calls' names. */
function exposureBy({ progress: { exposure, toolCalls, steps } }: StoredMessage): Exposure | undefined {
  if (exposure === "message") return "history";
  return exposure || (toolCalls.length > 0 && !steps) ? "context" : undefined;
}
