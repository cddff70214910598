import { MAX_INLINE } from "../../session/store/overflow.ts";
import type { BackupRecord } from "../../types/backup.ts";

/** Records, by type. */
export type Tally = Record<string, number>;

const NAMED = {
  message: "message",
  job: "job",
  note: "note",
  watch: "stored watch",
  mute: "mute",
  followup: "follow-up",
  request: "approval",
  cursor: "cursor",
  event: "event",
  arrival: "arrival",
};

export function tally(counts: Tally, { type }: BackupRecord): void {
  counts[type] = (counts[type] ?? 0) + 1;
}

export const inWords = (counts: Tally): string =>
  Object.entries(NAMED)
    .flatMap(([type, word]) =>
      counts[type] || type === "message"
        ? `${counts[type] ?? 0} ${word}${counts[type] === 1 ? "" : word.endsWith("ch") ? "es" : "s"}`
        : [],
    )
    .join(", ");

/** For its tables, and its place in the list of sessions. */
export const ROWS_PER_OBJECT = 32;

/** The most rows that storing a record writes, those of indexes included. */
export function rowsFor({ type, data }: BackupRecord): number {
  if (type !== "message") return 4;
  const { row, progress, steps } = data as { row: { status: string }; progress: object; steps: object[] };
  // Progress and steps take more rows only past this length.
  const pieces = Math.floor(JSON.stringify([progress, steps]).length / MAX_INLINE);
  return (row.status === "replying" ? 7 : 3) + steps.length + 2 * pieces;
}
