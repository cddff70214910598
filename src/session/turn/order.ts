import type { SessionContext } from "../context.ts";
import type { StoredMessage } from "../store/record.ts";
import { holderOf } from "./holds.ts";

const isOwners = ({ handling }: StoredMessage): boolean => handling.trigger === "owner";

/** The short wait after a single restart does not count as stuck. */
const isStuck = ({ progress: { run } }: StoredMessage): boolean =>
  run.waitsFor !== undefined || run.tries.asleepAt !== undefined || run.tries.failures > 1;

/** Whether a later message may overtake an earlier one that is waiting. */
const mayPass = (later: StoredMessage, waiting: StoredMessage): boolean =>
  (isOwners(later) && !isOwners(waiting) && isStuck(waiting)) ||
  Boolean(later.handling.isReminder || later.progress.turn.hasPendingCalls || waiting.progress.turn.hasPendingCalls);

const dueOf = ({ notBefore, progress }: StoredMessage): number => Math.max(notBefore, progress.run.tries.due);

export function nextTurn(context: SessionContext): { stored: StoredMessage; due: number } | undefined {
  const heads = context.inbox.heads().filter((stored) => !holderOf(context, stored));
  // A running message was interrupted by a restart. Record that first.
  const cutOff = heads.find(({ status }) => status === "running");
  if (cutOff) return { stored: cutOff, due: 0 };

  const later: StoredMessage[] = [];
  for (const stored of heads) {
    // A digest whose window is still open blocks nothing.
    const isBlocked = later.some((earlier) => earlier.notBefore <= Date.now() && !mayPass(stored, earlier));
    if (isBlocked) continue;
    if (dueOf(stored) <= Date.now()) return { stored, due: dueOf(stored) };
    later.push(stored);
  }
  const [stored] = later.sort((a, b) => dueOf(a) - dueOf(b));
  return stored && { stored, due: dueOf(stored) };
}
