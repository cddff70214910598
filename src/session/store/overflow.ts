import type { Store } from "../../platform/store.ts";
import type { Progress, TurnState } from "./progress.ts";

/** In characters, of up to three bytes each. This fits in a 2 MB row beside the largest text and payload. */
export const MAX_INLINE = 100_000;
const PIECE = 500_000;

/** Splits JSON into row-sized pieces, each with its offset. */
export function piecesOf(json: string): [number, string][] {
  const pieces: [number, string][] = [];
  // Never split a surrogate pair: SQLite's UTF-8 cannot store half of one.
  for (let start = 0, end = 0; start < json.length; start = end) {
    end = start + PIECE - ((json.codePointAt(start + PIECE - 1) ?? 0) > 0xffff ? 1 : 0);
    pieces.push([start, json.slice(start, end)]);
  }
  return pieces;
}

/** Replaces oversized progress in the message's row. It keeps the fields that queries use. */
interface Stub {
  overflowBytes: number;
  reply?: true;
  turn: Pick<TurnState, "conversation" | "isFromOutside" | "skills" | "thread" | "steps" | "hasPendingCalls">;
}

/** Stores a message's progress in separate rows when it is too large for the message's row. */
export class Overflow {
  constructor(private readonly store: Store) {}

  /** Returns the JSON to store in the message's row. */
  write(id: string, progress: Progress): string {
    const json = JSON.stringify(progress);
    this.store.run("DELETE FROM overflow WHERE id = ?", id);
    if (json.length <= MAX_INLINE) return json;
    for (const [start, piece] of piecesOf(json))
      this.store.run("INSERT INTO overflow VALUES (?, ?, ?)", id, start, piece);
    const { conversation, isFromOutside, skills, thread, steps, hasPendingCalls } = progress.turn;
    return JSON.stringify({
      turn: { conversation, isFromOutside, skills, thread, steps, hasPendingCalls },
      overflowBytes: new Blob([json]).size,
      reply: progress.reply && true,
    } satisfies Stub);
  }

  read<Format extends object = Progress>(id: string, held: string): Format {
    const progress: Format | Stub = JSON.parse(held);
    if (!("overflowBytes" in progress)) return progress as Format;
    const pieces = this.store.all<{ json: string }>("SELECT json FROM overflow WHERE id = ? ORDER BY start", id);
    return JSON.parse(pieces.map(({ json }) => json).join(""));
  }
}
