import type { MarkedText } from "../../lib/text.ts";
import { parse } from "./parse.ts";
import { cutAt, type Span, textOf } from "./span.ts";

export interface Format<Part = string> {
  render(spans: Span[]): Part;
  limit: number;
  /** What the limit counts. Never less than the length of the spans' text. */
  size(part: Part): number;
}

const FULL_ENOUGH = 0.98;
const AIM = 0.995;

export const length = (part: string): number => part.length;

/** A Markdown reply as parts that each fit the limit once they are escaped. None is blank. */
export const split = <Part>(reply: MarkedText, format: Format<Part>): Part[] => splitSpans(parse(reply), format);

/** The same for a text whose markup is left as it is. */
export const splitAsWritten = (text: string, limit: number, size: Format["size"]): string[] =>
  splitSpans([{ text }], { render: textOf, limit, size });

function splitSpans<Part>(whole: Span[], { render, limit, size }: Format<Part>): Part[] {
  const fill = (spans: Span[]): number => size(render(spans)) / limit;
  const parts: Part[] = [];
  const unread = whole.toReversed();
  let rest: Span[] = [];
  while (rest.length > 0 || unread.length > 0) {
    // One whole character more than can fit, to see whether it joins the one before.
    const wanted = limit + 2;
    for (let size = textOf(rest).length; size < wanted && unread.length > 0; size += rest.at(-1)?.text.length ?? 0) {
      rest.push(unread.pop() as Span);
    }
    const [ahead, beyond] = cutAt(rest, wanted);
    const [part, after] = cutAt(ahead, endOfPart(ahead, fill));
    if (textOf(part).trim()) parts.push(render(part));
    for (const span of beyond.reverse()) unread.push(span);
    rest = after;
  }
  return parts;
}

/** `fill` is the fraction of a post that spans take. It is slow, so each guess interpolates between two measures. */
function endOfPart(spans: Span[], fill: (spans: Span[]) => number): number {
  const text = textOf(spans);
  const measure = (end: number) => ({ end, fill: fill(cutAt(spans, end)[0]) });
  let [low, high] = [{ end: 1, fill: 0 }, measure(text.length)];
  if (high.fill <= 1) return text.length;
  for (let guesses = 0; high.end - low.end > 1 && low.fill < FULL_ENOUGH; guesses++) {
    // Fall back to bisection, which is safer when escapes are unevenly spread.
    const share = guesses < 3 ? (AIM - low.fill) / (high.fill - low.fill) : 0.5;
    const guess = measure(low.end + Math.max(1, Math.floor((high.end - low.end) * share)));
    if (guess.fill <= 1) low = guess;
    else high = guess;
  }
  // A shorter text can need more escapes, so the break is measured too.
  let end = breakBefore(text, low.end);
  while (end > 2 && measure(end).fill > 1) end = breakBefore(text, end - 1);
  return end;
}

/** The best place to end by `end`: a paragraph, a line, a sentence or a word, else a whole character. */
function breakBefore(text: string, end: number): number {
  for (const gap of ["\n\n", "\n", ". ", "。", " "]) {
    const found = text.lastIndexOf(gap, end - gap.length);
    if (found > end / 2) return found + gap.length;
  }
  const character = new Intl.Segmenter().segment(text).containing(end)?.index;
  return character || (text.slice(0, end).isWellFormed() ? end : end - 1);
}
