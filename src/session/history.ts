import { cut } from "../lib/text.ts";
import type { Turn } from "../types/agent.ts";
import type { Inbox } from "./inbox.ts";
import { textOf } from "./record.ts";

const MAX_TURNS = 20;
export const MAX_HISTORY = 50_000;
/** Skipped messages and a digest's members are no turns; this bounds the search past them. */
const LOOK_BACK = 1000;

/** The latest answered turns before `seq`, oldest first. */
export function historyBefore(inbox: Inbox, seq: number): ReturnType<Turn["history"]> {
  const { found: answered } = inbox.measure(
    0,
    "seq < ? AND seq >= ? AND progress ->> 'reply' IS NOT NULL ORDER BY seq DESC LIMIT ?",
    seq,
    seq - LOOK_BACK,
    MAX_TURNS,
  );
  const turns: ReturnType<Turn["history"]> = [];
  let room = MAX_HISTORY;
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
