import { isAbout } from "../types/subject.ts";
import type { SessionContext } from "./context.ts";
import { APPROVALS_SUBJECT } from "./desk-client.ts";
import type { Replies } from "./reply/replies.ts";
import type { Turns } from "./turn/turns.ts";

/** How many messages each open problem holds up. */
export function waitingCounts({ inbox, reporter }: SessionContext, replies: Replies): Record<string, number> {
  const countFor = (subject: string): number => {
    if (subject === APPROVALS_SUBJECT) return inbox.count("asking", [0, inbox.lastSeq()]);
    return isAbout(subject, "channel") ? replies.waiting(subject) : inbox.waiting();
  };
  return Object.fromEntries(reporter.subjects().map((subject) => [subject, countFor(subject)]));
}

/** Whether a gate has forgotten a turn or a reply that waits for it. Asking also makes each gate restore a lost alarm. */
export async function isForgotten({ gates }: SessionContext, turns: Turns, replies: Replies): Promise<boolean> {
  const expected = await Promise.all([
    ...turns.waiting().map(({ line, progress }) => gates.isExpected(line, progress.run.tries)),
    ...replies.heads().map((tries) => gates.isExpected("", tries)),
  ]);
  return !expected.every(Boolean);
}
