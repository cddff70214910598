/** Text that remembers which pieces came from outside: prompts fence them, and chat markup leaves them literal. */
export interface MarkedText {
  text: string;
  /** Ordered `[start, end)` ranges. */
  outside: [number, number][];
}

export const MAX_TEXT = 100_000;
const CUT_MARK = "… [cut]";

export const own = (text: string): MarkedText => ({ text, outside: [] });
export const foreign = (text: string): MarkedText => ({ text, outside: text ? [[0, text.length]] : [] });

export const hasOutside = ({ outside }: MarkedText): boolean => outside.length > 0;

export function concat(pieces: MarkedText[]): MarkedText {
  const whole = own("");
  for (const { text, outside } of pieces) {
    const offset = whole.text.length;
    for (const [start, end] of outside) whole.outside.push([start + offset, end + offset]);
    whole.text += text;
  }
  return whole;
}

/** At most `limit` characters, with a mark where the rest was. */
export function cut(marked: MarkedText, limit: number): MarkedText {
  if (marked.text.length <= limit) return marked;
  const kept = marked.text.slice(0, limit - CUT_MARK.length).replace(/[\ud800-\udbff]$/, "");
  const outside = marked.outside
    .filter(([start]) => start < kept.length)
    .map(([start, end]): [number, number] => [start, Math.min(end, kept.length)]);
  return { text: kept + CUT_MARK, outside };
}

export function slice({ text, outside }: MarkedText, from: number, to: number): MarkedText {
  const within = outside.filter(([start, end]) => start < to && end > from);
  return {
    text: text.slice(from, to),
    outside: within.map(([start, end]) => [Math.max(start, from) - from, Math.min(end, to) - from]),
  };
}

export const clip = (text: string, limit: number): string => cut(own(text), limit).text;

/** The length limit at which all texts fit in `room`. Space that short texts leave goes to longer ones. */
export function shareOf(lengths: number[], room: number): number {
  let left = room;
  for (const [index, length] of lengths.toSorted((a, b) => a - b).entries()) {
    const share = Math.floor(left / (lengths.length - index));
    if (length > share) return share;
    left -= length;
  }
  return room;
}

export function mapOutside({ text, outside }: MarkedText, change: (piece: string) => string): string {
  let result = "";
  let position = 0;
  for (const [start, end] of outside) {
    result += text.slice(position, start) + change(text.slice(start, end));
    position = end;
  }
  return result + text.slice(position);
}

/** A non-cryptographic hash, in 8 hex digits. */
export function checksum(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}
