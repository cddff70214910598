import { RouseError } from "../lib/errors.ts";
import type { Choice, MessageAction } from "../types/message.ts";
import { ACTION_TAKES, isUnfinished } from "../types/message.ts";
import type { SessionContext } from "./context.ts";
import type { Replies } from "./reply/replies.ts";
import type { StoredMessage } from "./store/record.ts";
import { awaitsTurn, destinationFor, freshProgress } from "./store/record.ts";
import type { Asking } from "./turn/asking.ts";
import type { Turns } from "./turn/turns.ts";

const canTake = (action: MessageAction, { status }: StoredMessage): boolean => ACTION_TAKES[action].includes(status);

const refusal = (cause: string, fix?: string): RouseError => new RouseError("wrong_state", cause, { status: 409, fix });

/** What the owner and the scheduler can do to a message from outside its turn. */
export class Actions {
  constructor(
    private readonly context: SessionContext,
    private readonly turns: Turns,
    private readonly replies: Replies,
    private readonly asking: Asking,
  ) {}

  /** Gives the refusal, if the message is in no state for it. */
  take(action: MessageAction, id: string, choice?: Choice): RouseError | undefined {
    const stored = this.turns.latest(id);
    if (!stored || !canTake(action, stored)) {
      const takes = action === "retry" ? "a dead or skipped" : "an unfinished or dead";
      return refusal(`${action} takes ${takes} message, and this one is ${stored?.status}`);
    }
    const digest = this.#digestHolding(stored);
    if (digest && (action === "skip" || isUnfinished(digest.status))) {
      const { id } = digest.message;
      const fix = action === "skip" ? `skip the whole digest: ${id}` : undefined;
      return refusal(`it is part of the digest ${id}, and goes out with that`, fix);
    }
    if (action === "skip") this.#skip(stored, "skipped by command");
    else this.#retry(digest && canTake(action, digest) ? digest : stored, choice);
    return undefined;
  }

  /** A run is no longer wanted. It gives way unless its turn is under way, has asked or is over. */
  withdraw(id: string, reason: string): void {
    const stored = this.turns.latest(id);
    if (!stored || !awaitsTurn(stored) || stored.progress.isDecided) return;
    if (stored === this.turns.running()) {
      stored.progress.replaced = true;
      this.context.inbox.saveProgress(stored);
    } else this.#skip(stored, reason);
  }

  /** The first message of the digest whose turn, steps or reply have this one's text in it. */
  #digestHolding({ message, progress }: StoredMessage): StoredMessage | undefined {
    const answered = progress.digestOf ? this.context.inbox.get(progress.digestOf) : undefined;
    const first = answered?.progress.reply || answered?.progress.steps ? answered : this.turns.running();
    return first?.progress.members?.includes(message.id) ? first : undefined;
  }

  #retry(stored: StoredMessage, chosen?: Choice): void {
    const { states } = this.context;
    if (stored.progress.reply) {
      Object.assign(stored.progress, { error: undefined, chosen });
      this.replies.post(stored, destinationFor(this.context, stored).targets);
      return;
    }
    const { attempts, toolCalls, tokens, reportedTokens, costUsd, model, spent, revivals = 0 } = stored.progress;
    const record = { attempts, toolCalls, tokens, reportedTokens, costUsd, model, spent };
    const { steps, approve, members, exposure, briefing, conversation, writes = {} } = stored.progress;
    // The turn goes on from its last step. By a retry, the owner lets their own code try a write that was cut off.
    const finished = Object.fromEntries(Object.entries(writes).filter(([, { isUnderWay }]) => !isUnderWay));
    const work = { steps, approve, writes: finished, ...(steps && { members, exposure, briefing, conversation }) };
    const progress = { ...freshProgress(), ...record, ...work, chosen, revivals: revivals + 1 };
    states.move({ ...stored, progress }, "queued");
  }

  #skip(stored: StoredMessage, reason: string): void {
    this.replies.cancel(stored);
    this.asking.withdraw(stored);
    this.turns.skip(stored, reason);
  }
}
