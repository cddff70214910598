import type { Store } from "../../platform/store.ts";
import type { Progress, TurnState } from "./progress.ts";

/** In characters, of up to three bytes each. The largest text and payload leave this much of a row's 2 MB. */
export const MAX_INLINE = 100_000;
const PIECE = 500_000;

/** JSON in pieces that fit a row, each with its start. */
export function piecesOf(json: string): [number, string][] {
  const pieces: [number, string][] = [];
  // A cut must not part a surrogate pair, which SQLite's UTF-8 could not hold.
  for (let start = 0, end = 0; start < json.length; start = end) {
    end = start + PIECE - ((json.codePointAt(start + PIECE - 1) ?? 0) > 0xffff ? 1 : 0);
    pieces.push([start, json.slice(start, end)]);
  }
  return pieces;
}

/** What stands in a message's row for progress that is kept in pieces. It has what queries look for. */
interface Stub {
  overflowBytes: number;
  reply?: true;
  turn: Pick<TurnState, "conversation" | "isFromOutside" | "skills" | "thread">;
}

/** Keeps a message's progress in rows of its own when it would not fit the message's. */
export class Overflow {
  constructor(private readonly store: Store) {}

  /** Gives what the message's row is to hold. */
  write(id: string, progress: Progress): string {
    const json = JSON.stringify(progress);
    this.store.run("DELETE FROM overflow WHERE id = ?", id);
    if (json.length <= MAX_INLINE) return json;
    for (const [start, piece] of piecesOf(json))
      this.store.run("INSERT INTO overflow VALUES (?, ?, ?)", id, start, piece);
    const { conversation, isFromOutside, skills, thread } = progress.turn;
    return JSON.stringify({
      turn: { conversation, isFromOutside, skills, thread },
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
