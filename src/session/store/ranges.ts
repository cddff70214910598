import type { ListQuery, Range } from "../../types/objects.ts";
import type { Inbox } from "./inbox.ts";

/** The `seq` range that can hold messages in this state, so that a search scans as few rows as possible. */
export function rangeOf(inbox: Inbox, status: ListQuery["status"]): Range {
  const last = inbox.lastSeq();
  const firstWaiting = inbox.firstWaitingSeq() ?? last + 1;
  if (status === "queued") return [firstWaiting, last];
  if (status === "running") return [firstWaiting, inbox.headSeqs().at(-1) ?? 0];
  return [0, last];
}
