/** A stretch of literal text in one style. A reply is a flat list of these, so it can be cut anywhere. */
export interface Span {
  text: string;
  /** A code block. */
  pre?: boolean;
  /** The mark that starts a quoted line. */
  quote?: boolean;
  bold?: boolean;
  italic?: boolean;
  strike?: boolean;
  /** The target, with nothing in it that could end a link in any markup. */
  link?: string;
  code?: boolean;
}

/** Outermost first. */
export const STYLES = ["pre", "quote", "bold", "italic", "strike", "link", "code"] as const;
export type Style = (typeof STYLES)[number];

export const textOf = (spans: Span[]): string => spans.map((span) => span.text).join("");

/** Adds text to a list of spans, as part of the last if that has the same style. */
export function append(spans: Span[], span: Span): void {
  const last = spans.at(-1);
  if (last && STYLES.every((style) => last[style] === span[style])) last.text += span.text;
  else if (span.text) spans.push({ ...span });
}

/** The spans before and after a position in their text. */
export function cutAt(spans: Span[], position: number): [Span[], Span[]] {
  let left = position;
  for (const [index, span] of spans.entries()) {
    if (left < span.text.length) {
      const head = left ? [{ ...span, text: span.text.slice(0, left) }] : [];
      const tail = { ...span, text: span.text.slice(left) };
      return [spans.slice(0, index).concat(head), [tail].concat(spans.slice(index + 1))];
    }
    left -= span.text.length;
  }
  return [spans, []];
}

/** Groups the neighbours that agree on a style. */
export function runsOf(spans: Span[], style: Style): Span[][] {
  const runs: Span[][] = [];
  for (const span of spans) {
    const run = runs.at(-1);
    if (run && run[0]?.[style] === span[style]) run.push(span);
    else runs.push([span]);
  }
  return runs;
}
