import { DAY } from "../../lib/time.ts";
import type { BackupRecord, ImportCheck } from "../../types/backup.ts";
import type { Warning } from "./confirm.ts";
import { inWords, type Tally, tally } from "./tally.ts";

/** The time from which retention counts. An unfinished message has none, and nor has a job or a note. */
function timeOf({ type, data }: BackupRecord): number | undefined {
  if (type === "message") return (data.row as { ended_at: number | null }).ended_at ?? undefined;
  return type === "arrival" ? Number(data.at) : undefined;
}

/** Counts the records of a file that the target's retention would delete at once. */
export class Expiry {
  readonly counts: Tally = {};
  #oldestDays = 0;

  constructor(private readonly target: Pick<ImportCheck, "now" | "retentionDays">) {}

  add(record: BackupRecord): void {
    const now = Date.parse(this.target.now);
    const days = (now - (timeOf(record) ?? now)) / DAY;
    if (days <= this.target.retentionDays) return;
    tally(this.counts, record);
    this.#oldestDays = Math.max(this.#oldestDays, days);
  }

  warning(): Warning | undefined {
    if (this.#oldestDays === 0) return undefined;
    const { retentionDays } = this.target;
    return {
      code: "would_expire",
      cause: `what is older than retentionDays (${retentionDays}) would expire at once: ${inWords(this.counts)}`,
      fix: `to keep all, first raise retentionDays to ${Math.ceil(this.#oldestDays) + 1} or more; or pass --yes to go on`,
    };
  }
}
