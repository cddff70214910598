import { isAbout } from "../../types/subject.ts";
import type { SessionContext } from "../context.ts";
import { isBackFromAsking } from "../store/progress.ts";
import type { StoredMessage } from "../store/record.ts";
import { candidatesFor } from "./candidates.ts";
import { holdersOf } from "./holds.ts";

const isOwners = ({ handling }: StoredMessage): boolean => handling.trigger === "owner";

/** The short wait after a single restart does not count as stuck. */
const isStuck = ({ progress: { run } }: StoredMessage): boolean =>
  run.waitsFor !== undefined || run.tries.asleepAt !== undefined || run.tries.failures > 1;

/** Whether a later message may overtake an earlier one that is waiting. */
const mayPass = (later: StoredMessage, waiting: StoredMessage): boolean =>
  (isOwners(later) && !isOwners(waiting) && isStuck(waiting)) ||
  Boolean(
    later.handling.isReminder || isBackFromAsking(later.progress.turn) || isBackFromAsking(waiting.progress.turn),
  );

const dueOf = ({ notBefore, progress }: StoredMessage): number => Math.max(notBefore, progress.run.tries.due);

const waitsForNode = ({ status, progress: { run } }: StoredMessage): boolean =>
  status === "queued" && run.tries.asleepAt !== undefined && isAbout(run.waitsFor ?? "", "node");

/** The turn on a node that this message must wait for. If that only waits for its node, a fallback may go ahead. */
export function holderOf(context: SessionContext, stored: StoredMessage): StoredMessage | undefined {
  const holders = holdersOf(context, stored);
  const mayFallBack = holders.length > 0 && holders.every(waitsForNode) && candidatesFor(context, stored).length > 0;
  return mayFallBack ? undefined : holders[0];
}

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
