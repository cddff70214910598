import { ACTION_TAKES } from "../types/message.ts";
import type { SessionContext } from "./context.ts";
import type { Outbox } from "./outbox.ts";
import type { StoredMessage } from "./record.ts";
import { awaitsTurn, freshProgress } from "./record.ts";
import type { Turns } from "./turns.ts";

const isRetryable = (stored?: StoredMessage): stored is StoredMessage =>
  stored !== undefined && ACTION_TAKES.retry.includes(stored.status);

/** Retry and skip. Each returns false if the message is in no state for it. */
export class Actions {
  constructor(
    private readonly context: SessionContext,
    private readonly turns: Turns,
    private readonly outbox: Outbox,
  ) {}

  retry(id: string): boolean {
    const { inbox, states, reporter } = this.context;
    const stored = inbox.get(id);
    if (!isRetryable(stored)) return false;
    reporter.noteActivity();
    // A digest's reply is stored once, on its first message.
    const leader = stored.progress.digestOf ? inbox.get(stored.progress.digestOf) : undefined;
    const answered = [stored, leader].find((message) => isRetryable(message) && message.progress.reply);
    if (answered) {
      answered.progress.error = undefined;
      this.outbox.resume(answered);
    } else {
      const { attempts, writes, revivals = 0 } = stored.progress;
      states.move({ ...stored, progress: { ...freshProgress(), attempts, writes, revivals: revivals + 1 } }, "queued");
    }
    return true;
  }

  skip(id: string): boolean {
    const { inbox } = this.context;
    const stored = inbox.get(id);
    if (!stored || stored.endedAt !== null) return false;
    this.#skip(stored, "skipped by command");
    if (inbox.span() === 0) this.turns.closeProblems({ isMended: false });
    return true;
  }

  /** A newer run of a job has come. The earlier one gives way unless its turn is under way or over. */
  replace(id: string): void {
    const running = this.turns.running(id);
    const stored = running ?? this.context.inbox.get(id);
    if (running) {
      running.progress.replaced = true;
      this.context.inbox.saveProgress(running);
    } else if (stored && awaitsTurn(stored)) this.#skip(stored, "replaced by a newer run");
  }

  #skip(stored: StoredMessage, reason: string): void {
    this.turns.abort(stored.message.id);
    this.outbox.cancel(stored);
    const { error } = stored.progress;
    stored.progress.error = error ? `${reason}, after: ${error}` : reason;
    this.context.states.move(stored, "skipped");
  }
}
