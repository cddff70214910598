import { concat, cut, MAX_TEXT, type MarkedText, own } from "../lib/text.ts";
import type { SessionContext } from "./context.ts";
import { MAX_HISTORY } from "./history.ts";
import type { StoredMessage } from "./record.ts";
import { asksWith, awaitsTurn, destinationFor, textOf } from "./record.ts";

const SEPARATOR = "\n\n";
const MIN_SHARE = 200;
const MAX_DIGEST_SIZE = Math.floor(MAX_TEXT / (MIN_SHARE + SEPARATOR.length));

/**
 * The prompt of a digest's turn. It notes the members on the first message at the first attempt, and they then stay
 * the same, since an agent may keep that attempt's result.
 */
export function gatherDigest(context: SessionContext, leader: StoredMessage): MarkedText {
  const { inbox } = context;
  const { progress } = leader;
  const candidates = progress.members
    ? progress.members
        .flatMap((id) => inbox.get(id) ?? [])
        .filter((member) => awaitsTurn(member) || asksWith(leader, member))
    : inbox.behind(leader, MAX_DIGEST_SIZE - 1);
  // Rules can send one trigger's messages to different agents and channels, and those do not mix.
  const keyOf = (stored: StoredMessage): string => JSON.stringify(destinationFor(context, stored));
  const key = keyOf(leader);
  const members = candidates.filter((candidate) => keyOf(candidate) === key || asksWith(leader, candidate));
  const prompt = fold([leader, ...members].map(textOf));
  progress.members = members.map(({ message }) => message.id);
  progress.digestText = cut(prompt, MAX_HISTORY / 2);
  return prompt;
}

/** The texts as one, in order. What a short text leaves of its share goes to the longer ones. */
function fold(texts: MarkedText[]): MarkedText {
  let room = MAX_TEXT - SEPARATOR.length * (texts.length - 1);
  let share = MAX_TEXT;
  const lengths = texts.map(({ text }) => text.length).sort((a, b) => a - b);
  for (const [index, length] of lengths.entries()) {
    share = Math.floor(room / (lengths.length - index));
    if (length > share) break;
    room -= length;
  }
  return concat(texts.flatMap((text) => [own(SEPARATOR), cut(text, share)]).slice(1));
}
