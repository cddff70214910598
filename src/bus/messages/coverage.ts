import { DAY } from "../../lib/time.ts";
import type { Store } from "../../platform/store.ts";
import { isUnfinished } from "../../types/message.ts";
import type { MessageIndex } from "./index.ts";

export interface MessageKey {
  sessionId: string;
  messageId: string;
}

export type BriefedMessage = MessageKey & { trigger: string };

/** The progress of a job's briefings. The table `briefed` lists the messages given to each run. */
export interface Covered {
  /** Messages that ended before this time predate the job's first run. */
  since: number;
  /** The last index position read. */
  through: number;
  /** The runs that may still fail, each with the index position at which it started reading. */
  open: { run: MessageKey; from: number }[];
}

export const coveredKey = (job: string): string => `briefing:${job}`;
export const runKey = ({ sessionId, messageId }: MessageKey): string => JSON.stringify([sessionId, messageId]);

export function markBriefed(store: Store, job: string, run: string, { sessionId, messageId }: MessageKey): void {
  store.run("INSERT OR IGNORE INTO briefed VALUES (?, ?, ?, ?)", messageId, sessionId, job, run);
}

/** Assigns messages to a job's runs, so that each goes to exactly one successful run. */
export class Coverage {
  constructor(
    private readonly store: Store,
    private readonly index: MessageIndex,
  ) {}

  /** Gives a run the new messages and those of failed runs, oldest first. A repeated call includes earlier ones. */
  claim(job: string, run: MessageKey, isIncluded: (trigger: string) => boolean): BriefedMessage[] {
    const { store } = this;
    const { since, through, open } = store.get<Covered>(coveredKey(job)) ?? {
      since: Date.now() - DAY,
      through: 0,
      open: [],
    };
    const failed = open.filter((claim) => runKey(claim.run) === runKey(run) || this.#stateOf(claim.run) === "failed");
    const running = open.filter((claim) => !failed.includes(claim) && this.#stateOf(claim.run) === "running");
    const from = Math.min(through, ...failed.map((claim) => claim.from));
    return store.transaction(() => {
      for (const claim of failed) store.run("DELETE FROM briefed WHERE job = ? AND run = ?", job, runKey(claim.run));
      const query = `SELECT session AS sessionId, id AS messageId, "trigger" FROM messages AS own
        WHERE place > ? AND (ended_at IS NULL OR ended_at >= ?)
          AND NOT EXISTS (SELECT 1 FROM briefed WHERE (id, session, job) = (own.id, own.session, ?))
        ORDER BY arrived_at, place`;
      const claimed = store.all<BriefedMessage>(query, from, since, job).filter(({ trigger }) => isIncluded(trigger));
      for (const message of claimed) markBriefed(store, job, runKey(run), message);
      const covered: Covered = { since, through: this.index.lastPlace(), open: [...running, { run, from }] };
      store.set(coveredKey(job), covered);
      return claimed;
    });
  }

  #stateOf({ sessionId, messageId }: MessageKey): "running" | "failed" | "over" {
    const entry = this.index.get(sessionId, messageId);
    // A run that reached one channel counts as delivered, even if another channel refused it.
    if (!entry || entry.isPosted) return "over";
    const { status } = entry.summary;
    if (isUnfinished(status)) return "running";
    return status === "dead" || status === "skipped" ? "failed" : "over";
  }
}
