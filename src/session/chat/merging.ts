import { MAX_TEXT } from "../../lib/text.ts";
import { isFromChat } from "../../types/chat.ts";
import { hasUnreadFiles, MAX_FILES } from "../../types/file.ts";
import type { Target } from "../../types/message.ts";
import type { Inbox } from "../store/inbox.ts";
import { hasBegun } from "../store/progress.ts";
import type { StoredMessage } from "../store/record.ts";

const MAX_MERGED = 50;
/** Leaves room for the line breaks between the texts, so that none is cut. */
const MAX_LENGTH = MAX_TEXT - 2 * MAX_MERGED;

/** Messages merge only if this is equal. `skills` tells forwarded text from typed text. */
function keyOf({ message, handling }: StoredMessage): string {
  const { agent, skills, quoted, excerpt } = handling;
  const [{ channel, chat, thread }] = handling.replyTo as [Target];
  // On Slack, each message outside a thread begins its own.
  const place = message.id.endsWith(`:${thread}`) ? undefined : thread;
  return JSON.stringify([message.peerId, channel, chat, place, agent, skills, quoted, excerpt]);
}

const mayMerge = (stored: StoredMessage): boolean =>
  isFromChat(stored) && !stored.handling.resets && !hasUnreadFiles(stored.handling) && !hasBegun(stored.progress.turn);

/** The chat messages right behind this one that share its turn. Those that do not fit get the next turn. */
export function mergedWith(inbox: Inbox, leader: StoredMessage): StoredMessage[] {
  if (!mayMerge(leader)) return [];
  const merged = [leader];
  const behind = inbox.behind(leader, MAX_MERGED - 1);
  for (const next of behind) {
    if (!mayMerge(next) || next.notBefore > Date.now() || keyOf(next) !== keyOf(leader)) break;
    // An album is never split between two turns.
    const { album } = next.handling;
    const parts = album ? behind.filter(({ handling }) => handling.album === album) : [next];
    const all = [...new Set([...merged, ...parts])];
    const files = all.flatMap(({ handling }) => handling.files ?? []).length;
    if (files > MAX_FILES && !(album && album === leader.handling.album)) break;
    if (all.reduce((sum, { message }) => sum + message.text.length, 0) > MAX_LENGTH) break;
    merged.push(next);
  }
  return merged.slice(1);
}
