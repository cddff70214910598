import { DAY } from "../../lib/time.ts";
import type { Store } from "../../platform/store.ts";
import { isUnfinished } from "../../types/message.ts";
import type { MessageIndex } from "./index.ts";

export interface MessageKey {
  sessionId: string;
  messageId: string;
}

export type Brought = MessageKey & { trigger: string };

/** How far a job's briefings have got. The table `briefed` has each message that one of its runs was given. */
export interface Covered {
  /** Messages that ended before this are from before its first run. */
  since: number;
  /** The index has been looked at up to this place. */
  through: number;
  /** The runs that may still fail, each with the place from which it looked. */
  open: { run: MessageKey; from: number }[];
}

export const coveredKey = (job: string): string => `briefing:${job}`;
export const runKey = ({ sessionId, messageId }: MessageKey): string => JSON.stringify([sessionId, messageId]);

export function markBriefed(store: Store, job: string, run: string, { sessionId, messageId }: MessageKey): void {
  store.run("INSERT OR IGNORE INTO briefed VALUES (?, ?, ?, ?)", messageId, sessionId, job, run);
}

/** Shares the messages out among a job's runs, so that each goes to exactly one run that succeeds. */
export class Coverage {
  constructor(
    private readonly store: Store,
    private readonly index: MessageIndex,
  ) {}

  /** Gives a run, oldest first, what is new and what runs that died or were skipped had. Asking again adds to that. */
  claim(job: string, run: MessageKey, isIncluded: (trigger: string) => boolean): Brought[] {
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
      const brought = store.all<Brought>(query, from, since, job).filter(({ trigger }) => isIncluded(trigger));
      for (const message of brought) markBriefed(store, job, runKey(run), message);
      const covered: Covered = { since, through: this.index.lastPlace(), open: [...running, { run, from }] };
      store.set(coveredKey(job), covered);
      return brought;
    });
  }

  #stateOf({ sessionId, messageId }: MessageKey): "running" | "failed" | "over" {
    const entry = this.index.get(sessionId, messageId);
    // The owner has had a run that one channel took, even if another refused it.
    if (!entry || entry.isPosted) return "over";
    const { status } = entry.summary;
    if (isUnfinished(status)) return "running";
    return status === "dead" || status === "skipped" ? "failed" : "over";
  }
}
