import { concat, cut, MAX_TEXT, type MarkedText, own } from "../lib/text.ts";

const SEPARATOR = "\n\n";
const MIN_SHARE = 200;
export const MAX_DIGEST_SIZE = Math.floor(MAX_TEXT / (MIN_SHARE + SEPARATOR.length));

/** The texts as one, in order. What a short text leaves of its share goes to the longer ones. */
export function foldDigest(texts: MarkedText[]): MarkedText {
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
