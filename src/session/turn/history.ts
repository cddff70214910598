import { editionOf } from "../../config/load.ts";
import { cut, hasOutside, own } from "../../lib/text.ts";
import { DAY } from "../../lib/time.ts";
import type { EarlierTurn, Turn } from "../../types/agent.ts";
import type { App } from "../../types/app.ts";
import type { Handling } from "../../types/message.ts";
import { triggerIn } from "../../types/trigger.ts";
import type { SessionContext } from "../context.ts";
import type { Inbox } from "../store/inbox.ts";
import type { StoredMessage } from "../store/record.ts";
import { textOf } from "../store/record.ts";

const MAX_TURNS = 20;
export const MAX_HISTORY = 50_000;
/** Limits the search for earlier turns past skipped messages and digest members. */
const LOOK_BACK = 1000;

/** A turn started by outside text sees only other such turns, and none that had a skill it lacks. */
const WITHIN_RIGHTS = `progress ->> '$.turn.isFromOutside' AND progress ->> '$.turn.thread' IS ? AND NOT EXISTS
  (SELECT 1 FROM json_each(progress, '$.turn.skills') WHERE value NOT IN (SELECT value FROM json_each(?)))`;

interface Found {
  seq: number;
  turn: EarlierTurn;
  /** A reply is not fenced, and can repeat whatever its turn had read. */
  hasOutside: boolean;
}

/** The size limit, for history plus prompt, of the last agent that found them too long. */
interface Room {
  agent: string;
  edition: string;
  characters: number;
  until: number;
}

/** In a mailbox's own session, each mail thread has its own history. A digest mixes threads, so it stands alone. */
export function threadOf({ message, handling, progress }: StoredMessage): string | undefined {
  if (!handling.mail || message.chatId !== handling.trigger) return undefined;
  return progress.turn.members?.length ? message.id : handling.mail.thread;
}

export const historyLimit = ({ config, triggerKinds }: App, handling: Handling): number =>
  (triggerIn(config, triggerKinds, handling.trigger) ?? handling).history ?? Infinity;

const sizeOf = (turns: EarlierTurn[]): number =>
  turns.reduce((sum, { prompt, reply }) => sum + prompt.text.length + reply.text.length, 0);

/**
 * A turn's history. An agent's size limit is cached until the config changes, since the model may have changed. It also
 * expires after a day, since one long tool result may have been the cause.
 */
export function historyOf(
  { app, inbox, store }: SessionContext,
  stored: StoredMessage,
  { agent, prompt, skills }: Pick<Turn, "agent" | "prompt" | "skills">,
): Pick<Turn, "history" | "shortenHistory"> {
  const history = (): EarlierTurn[] => {
    const limit = historyLimit(app, stored.handling);
    if (limit === 0) return [];
    const room = store.get<Room>("historyRoom");
    const holds = room?.agent === agent && room.edition === editionOf(app.config) && room.until > Date.now();
    const characters = Math.min(holds ? room.characters - prompt.text.length : Infinity, MAX_HISTORY);
    const found = windowOf(inbox, visibleTo(inbox, stored, skills), stored.handling.trigger, characters, limit);
    const { turn } = stored.progress;
    turn.historyFrom = found[0]?.seq;
    if (found.some((earlier) => earlier.hasOutside)) turn.hasOutside = true;
    return found.map(({ turn }) => turn);
  };
  return {
    history,
    shortenHistory() {
      const size = sizeOf(history());
      const characters = prompt.text.length + Math.floor(size / 2);
      const room: Room = { agent, edition: editionOf(app.config), characters, until: Date.now() + DAY };
      // With no history left, the message itself is too long. Do not limit later turns for that.
      store.set("historyRoom", size > 0 ? room : undefined);
      return size > 0;
    },
  };
}

/** The ids of the answered turns that this turn may see, newest first, up to `MAX_TURNS + 1`. */
function visibleTo(inbox: Inbox, { seq, progress: { turn } }: StoredMessage, skills: string[]): string[] {
  const [rights, ...values] = turn.isFromOutside ? [WITHIN_RIGHTS, turn.thread ?? null, JSON.stringify(skills)] : ["1"];
  const condition = `seq < ? AND seq >= ? AND progress ->> 'reply' IS NOT NULL
    AND progress ->> '$.turn.conversation' IS ? AND ${rights} ORDER BY seq DESC LIMIT ${MAX_TURNS + 1}`;
  const { found } = inbox.measure(0, condition, seq, seq - LOOK_BACK, turn.conversation ?? null, ...values);
  return found.map(({ id }) => id);
}

/**
 * Picks the history, oldest first. It starts where this trigger's last turn started, so that providers can cache it.
 * (Another trigger's turn may have seen less.) When it gets too long, the older half is dropped. The owner's `limit` is
 * applied exactly.
 */
function windowOf(inbox: Inbox, ids: string[], trigger: string, characters: number, limit: number): Found[] {
  const found: Found[] = [];
  const fits = (turns: Found[], share: number): boolean =>
    turns.length <= MAX_TURNS * share && sizeOf(turns.map(({ turn }) => turn)) <= characters * share;
  const isExact = limit <= MAX_TURNS;
  let from: number | undefined;
  // One at a time, since twenty of the largest would not fit in memory.
  for (const id of ids.slice(0, limit)) {
    const stored = inbox.get(id);
    if (!stored || stored.seq < (from ?? 0)) break;
    if (!isExact && stored.handling.trigger === trigger) from ??= stored.progress.turn.historyFrom;
    found.unshift(foundIn(stored));
    if (fits(found, 1)) continue;
    found.shift();
    while (!isExact && found.length > 1 && !fits(found, 0.5)) found.shift();
    break;
  }
  return found;
}

function foundIn(stored: StoredMessage): Found {
  const { turn, reply: whole = own("") } = stored.progress;
  // Cutting lets the latest turn fit, however long it was.
  const [prompt, reply] = [cut(turn.digestText ?? textOf(stored), MAX_HISTORY / 2), cut(whole, MAX_HISTORY / 2)];
  return {
    seq: stored.seq,
    turn: { prompt, reply, trigger: stored.handling.trigger, askedAt: turn.askedAt ?? stored.message.timestamp },
    hasOutside: Boolean(turn.hasOutside) || [prompt, reply].some(hasOutside),
  };
}
