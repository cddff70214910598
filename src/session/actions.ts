import { COMMAND_TAKES } from "../types/message.ts";
import type { SessionParts } from "./context.ts";
import type { Outbox } from "./outbox.ts";
import { awaitsTurn, freshProgress, type StoredMessage } from "./record.ts";
import type { Turns } from "./turns.ts";

const isRetryable = (stored?: StoredMessage): stored is StoredMessage =>
  stored !== undefined && COMMAND_TAKES.retry.includes(stored.status);

/** Retry and skip. Each returns false if the message is in no state for it. */
export class Commands {
  constructor(
    private readonly parts: SessionParts,
    private readonly turns: Turns,
    private readonly outbox: Outbox,
  ) {}

  retry(id: string): boolean {
    const { inbox, reporter } = this.parts;
    const stored = inbox.get(id);
    if (!isRetryable(stored)) return false;
    reporter.hint();
    // A digest's reply is stored once, on its first message.
    const leader = stored.progress.digestOf ? inbox.get(stored.progress.digestOf) : undefined;
    const answered = [stored, leader].find((message) => isRetryable(message) && message.progress.reply);
    if (answered) {
      answered.progress.error = undefined;
      this.outbox.resume(answered);
    } else {
      const { attempts, writes, revivals = 0 } = stored.progress;
      inbox.requeue({ ...stored, progress: { ...freshProgress(), attempts, writes, revivals: revivals + 1 } });
    }
    return true;
  }

  skip(id: string): boolean {
    const { inbox } = this.parts;
    const stored = inbox.get(id);
    if (!stored || stored.endedAt !== null) return false;
    this.#skip(stored, "skipped by command");
    if (inbox.span() === 0) this.turns.closeProblems({ isMended: false });
    return true;
  }

  /** A newer run of a job has come. The earlier one gives way unless its turn is under way or over. */
  replace(id: string): void {
    const running = this.turns.running(id);
    const stored = running ?? this.parts.inbox.get(id);
    if (running) {
      running.progress.replaced = true;
      this.parts.inbox.save(running);
    } else if (stored && awaitsTurn(stored)) this.#skip(stored, "replaced by a newer run");
  }

  #skip(stored: StoredMessage, reason: string): void {
    this.turns.abort(stored.message.id);
    this.outbox.cancel(stored);
    const { error } = stored.progress;
    stored.progress.error = error ? `${reason}, after: ${error}` : reason;
    // Before a digest's turn is over, its other messages can still have one of their own.
    if (awaitsTurn(stored)) this.parts.ledger.moveAlone(stored, "skipped");
    else this.parts.ledger.advance(stored, "skipped");
  }
}
