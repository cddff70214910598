import type { Inbox } from "../store/inbox.ts";
import type { StoredMessage } from "../store/record.ts";

const isOwners = ({ handling }: StoredMessage): boolean => handling.trigger === "owner";

/** The moment's wait after one restart is no reason to change the order. */
const isStuck = ({ progress: { run } }: StoredMessage): boolean =>
  run.waitsFor !== undefined || run.tries.asleepAt !== undefined || run.tries.failures > 1;

/** The exceptions to the order of arrival: who may go ahead of an earlier message that has to wait. */
const mayPass = (later: StoredMessage, waiting: StoredMessage): boolean =>
  (isOwners(later) && !isOwners(waiting) && isStuck(waiting)) ||
  Boolean(later.handling.isReminder || later.progress.turn.hasPendingCalls || waiting.progress.turn.hasPendingCalls);

const dueOf = ({ notBefore, progress }: StoredMessage): number => Math.max(notBefore, progress.run.tries.due);

/** Whose turn is next, and when it can start. */
export function nextTurn(inbox: Inbox): { stored: StoredMessage; due: number } | undefined {
  const heads = inbox.heads();
  // A restart has cut this one off, and that is put on record first.
  const cutOff = heads.find(({ status }) => status === "running");
  if (cutOff) return { stored: cutOff, due: 0 };

  const later: StoredMessage[] = [];
  for (const stored of heads) {
    // A digest whose window is still open holds up no one.
    const isBlocked = later.some((earlier) => earlier.notBefore <= Date.now() && !mayPass(stored, earlier));
    if (isBlocked) continue;
    if (dueOf(stored) <= Date.now()) return { stored, due: dueOf(stored) };
    later.push(stored);
  }
  const [stored] = later.sort((a, b) => dueOf(a) - dueOf(b));
  return stored && { stored, due: dueOf(stored) };
}
