import { RouseError } from "../../lib/errors.ts";
import { HOUR, SECOND } from "../../lib/time.ts";
import type { HistoryPage } from "../../services/gmail/client.ts";
import { sameName } from "../../services/gmail/names.ts";
import { consentAgain } from "../../services/gmail/oauth.ts";
import { type Backlog, MEMORY } from "./backlog.ts";
import { ruleLabels } from "./rules.ts";
import type { Gmail } from "./schema.ts";

/** How far a mailbox has been listed. It advances in the same transaction that adds the mail to the backlog. */
export interface Cursor {
  address: string;
  /** Mail from before this time is old. */
  startedAt: number;
  historyId: string;
  /** All mail up to this time has been listed. */
  listedAt: number;
  /** Gmail forgot the history before `historyId`, and the mail since `listedAt` is being listed by date. */
  gap?: boolean;
  pageToken?: string;
}

export const oldestWanted = ({ startedAt }: Cursor): number => Math.max(startedAt, Date.now() - MEMORY);

/** Picks the cursor to keep at an import. One that started after the export's last listing would lose mail. */
export function newerCursor(given: Cursor, known?: Cursor): Cursor {
  const isAhead = known?.address === given.address && known.listedAt >= given.listedAt;
  if (!isAhead || known.startedAt > given.listedAt) return given;
  return { ...known, startedAt: Math.min(known.startedAt, given.startedAt) };
}

export async function startCursor(gmail: Gmail): Promise<Cursor> {
  const { userId } = gmail.account;
  const now = Date.now();
  const { emailAddress: address, historyId } = await gmail.profile();
  if (userId !== "me" && !sameName(userId, address)) {
    throw new RouseError("gmail_other_account", `the refresh token is for ${address}, but userId is ${userId}`, {
      kind: "setup",
      fix: `correct userId, or ${consentAgain(gmail.account)}`,
    });
  }
  return { address, startedAt: now, historyId, listedAt: now };
}

/** Adds one page of new mail to the backlog, and tells whether it was the last. */
export async function listPage(gmail: Gmail, backlog: Backlog, cursor: Cursor): Promise<boolean> {
  const { ids: labelIds } = await ruleLabels(gmail);
  try {
    return await (cursor.gap ? listByDate : listHistory)(gmail, backlog, cursor, labelIds);
  } catch (error) {
    const { code } = RouseError.from(error);
    if (code === "http_400" && cursor.pageToken) backlog.store.set("cursor", { ...cursor, pageToken: undefined });
    else if (code === "http_404" && !cursor.gap) {
      // The new position comes first, so that mail which arrives during the search is not missed.
      const { address, historyId } = await startCursor(gmail);
      // Nothing has happened since, and a search would only lead back to the same refusal.
      if (historyId === cursor.historyId) return true;
      backlog.store.set("cursor", { ...cursor, address, historyId, gap: true, pageToken: undefined });
    } else throw error;
    return false;
  }
}

async function listHistory(gmail: Gmail, backlog: Backlog, cursor: Cursor, labelIds: string[]): Promise<boolean> {
  const listedAt = Date.now();
  const { history = [], nextPageToken, historyId } = await gmail.history(cursor.historyId, cursor.pageToken);
  const last = history.at(-1);
  const moved: Cursor = { ...cursor, historyId: last?.id ?? cursor.historyId, pageToken: undefined };
  if (nextPageToken && !last) moved.pageToken = nextPageToken;
  // The page's own id is the mailbox's newest, which is right only once no page is left.
  if (!nextPageToken && BigInt(historyId) > BigInt(cursor.historyId)) Object.assign(moved, { historyId, listedAt });
  backlog.store.transaction(() => {
    for (const [id, historyId] of candidates(history, labelIds)) backlog.append(id, historyId);
    backlog.store.set("cursor", moved);
  });
  return !nextPageToken;
}

/** Each mail that arrived or gained a label that a rule looks in, with the history record that added it. */
function candidates(history: Required<HistoryPage>["history"], wanted: string[]): Map<string, string | null> {
  const found = new Map<string, string | null>();
  for (const { id, messagesAdded = [], labelsAdded = [] } of history) {
    for (const { message } of messagesAdded) found.set(message.id, id);
    for (const { message, labelIds = [] } of labelsAdded) {
      if (!found.has(message.id) && labelIds.some((label) => wanted.includes(label))) found.set(message.id, null);
    }
  }
  return found;
}

/** A search gives the newest first, so each id goes in front of those before it. */
async function listByDate(gmail: Gmail, backlog: Backlog, cursor: Cursor, labelIds: string[]): Promise<boolean> {
  const since = Math.max(cursor.listedAt - HOUR, oldestWanted(cursor));
  const { messages = [], nextPageToken } = await gmail.search({
    q: `after:${Math.floor(since / SECOND) - 1}`,
    labelIds: labelIds.length === 1 ? labelIds : undefined,
    maxResults: 500,
    pageToken: cursor.pageToken,
  });
  backlog.store.transaction(() => {
    for (const { id } of messages) if (!backlog.wasDispatched(id)) backlog.prepend(id);
    backlog.store.set("cursor", { ...cursor, gap: Boolean(nextPageToken), pageToken: nextPageToken });
  });
  return false;
}
