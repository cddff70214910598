import { editionOf } from "../../config/load.ts";
import { concat, cut, hasOutside, type MarkedText, own } from "../../lib/text.ts";
import { DAY } from "../../lib/time.ts";
import type { EarlierTurn, Turn } from "../../types/agent.ts";
import type { App } from "../../types/app.ts";
import type { Handling } from "../../types/message.ts";
import { triggerIn } from "../../types/trigger.ts";
import type { SessionContext } from "../context.ts";
import type { Inbox } from "../store/inbox.ts";
import type { StoredMessage } from "../store/record.ts";
import { textOf } from "../store/record.ts";
import { LEAST_ROOM, MAX_KEPT, shortened } from "./briefing.ts";
import { summaryOfCalls } from "./summary.ts";

const MAX_TURNS = 20;
export const MAX_HISTORY = 50_000;
/** Limits the search for earlier turns past skipped messages and digest members. */
const LOOK_BACK = 1000;

/** A turn started by outside text sees only other such turns, and none that had a skill it lacks. */
const WITHIN_RIGHTS = `progress ->> '$.turn.isFromOutside' AND progress ->> '$.turn.thread' IS ? AND NOT EXISTS
  (SELECT 1 FROM json_each(progress, '$.turn.skills') WHERE value NOT IN (SELECT value FROM json_each(?)))`;

/** A turn without a reply counts if it may have written. A job's silent run counts only if it asked for approval. */
const IS_WORTH_SEEING = `coalesce(progress ->> 'reply', progress ->> '$.turn.steps.writer', progress ->> '$.turn.writes') NOT NULL
  AND NOT (status = 'silent' AND envelope ->> '$.handling.trigger' GLOB 'cron:*' AND progress ->> '$.turn.hasPendingCalls' IS NULL)`;

interface Found {
  seq: number;
  briefing?: MarkedText;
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
  context: SessionContext,
  stored: StoredMessage,
  { agent, prompt, skills }: Pick<Turn, "agent" | "prompt" | "skills">,
): Pick<Turn, "history" | "shortenHistory"> {
  const { app, inbox, store } = context;
  const history = (): EarlierTurn[] => {
    const limit = historyLimit(app, stored.handling);
    if (limit === 0) return [];
    const room = store.get<Room>("historyRoom");
    const holds = room?.agent === agent && room.edition === editionOf(app.config) && room.until > Date.now();
    const characters = holds ? room.characters - prompt.text.length : Infinity;
    const ids = visibleTo(inbox, stored, skills);
    const found = windowOf(context, stored, ids, Math.min(characters, MAX_HISTORY), limit);
    if (stored.handling.trigger === "owner") addLatestBriefing(found, characters);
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

/** The ids of the turns that this turn may see, newest first, up to `MAX_TURNS + 1`. */
function visibleTo(inbox: Inbox, { seq, progress: { turn } }: StoredMessage, skills: string[]): string[] {
  const [rights, ...values] = turn.isFromOutside ? [WITHIN_RIGHTS, turn.thread ?? null, JSON.stringify(skills)] : ["1"];
  const condition = `seq < ? AND seq >= ? AND ${IS_WORTH_SEEING}
    AND progress ->> '$.turn.conversation' IS ? AND ${rights} ORDER BY seq DESC LIMIT ${MAX_TURNS + 1}`;
  const { found } = inbox.measure(0, condition, seq, seq - LOOK_BACK, turn.conversation ?? null, ...values);
  return found.map(({ id }) => id);
}

/**
 * Picks the history, oldest first. It starts where this trigger's last turn started, so that providers can cache it.
 * (Another trigger's turn may have seen less.) When it gets too long, the older half is dropped. The owner's `limit` is
 * applied exactly.
 */
function windowOf(
  context: SessionContext,
  viewer: StoredMessage,
  ids: string[],
  characters: number,
  limit: number,
): Found[] {
  const { trigger } = viewer.handling;
  const found: Found[] = [];
  const fits = (turns: Found[], share: number): boolean =>
    turns.length <= MAX_TURNS * share && sizeOf(turns.map(({ turn }) => turn)) <= characters * share;
  const isExact = limit <= MAX_TURNS;
  let from: number | undefined;
  // One at a time, since twenty of the largest would not fit in memory.
  for (const id of ids.slice(0, limit)) {
    const stored = context.inbox.get(id);
    if (!stored || stored.seq < (from ?? 0)) break;
    if (!isExact && stored.handling.trigger === trigger) from ??= stored.progress.turn.historyFrom;
    const calls = summaryOfCalls(context, stored, !viewer.progress.turn.isFromOutside);
    if (!calls.text && !stored.progress.reply) continue;
    found.unshift(foundIn(stored, calls));
    if (fits(found, 1)) continue;
    found.shift();
    while (!isExact && found.length > 1 && !fits(found, 0.5)) found.shift();
    break;
  }
  return found;
}

/** The owner may ask about the latest briefing, so their turn sees what that briefing was given. */
function addLatestBriefing(found: Found[], characters: number): void {
  const latest = found.findLast(({ briefing }) => briefing);
  const room = characters - sizeOf(found.map(({ turn }) => turn));
  if (!latest?.briefing || room < LEAST_ROOM) return;
  latest.turn.prompt = concat([latest.turn.prompt, own("\n\n"), shortened(latest.briefing, Math.min(room, MAX_KEPT))]);
}

function foundIn(stored: StoredMessage, calls: MarkedText): Found {
  const { turn, reply: answer = own("") } = stored.progress;
  const whole = concat([cut(calls, MAX_HISTORY / 4), answer]);
  // Cutting lets the latest turn fit, however long it was.
  const [prompt, reply] = [cut(turn.digestText ?? textOf(stored), MAX_HISTORY / 2), cut(whole, MAX_HISTORY / 2)];
  return {
    seq: stored.seq,
    briefing: turn.briefing,
    turn: { prompt, reply, trigger: stored.handling.trigger, askedAt: turn.askedAt ?? stored.message.timestamp },
    hasOutside: Boolean(turn.hasOutside) || [prompt, reply].some(hasOutside),
  };
}
