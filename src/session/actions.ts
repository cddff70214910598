import { RouseError } from "../lib/errors.ts";
import type { Choice, MessageAction, Status } from "../types/message.ts";
import { ACTION_TAKES, isUnfinished } from "../types/message.ts";
import type { Batch, Range, Withdrawal } from "../types/objects.ts";
import type { SessionContext } from "./context.ts";
import type { Replies } from "./reply/replies.ts";
import { destinationFor } from "./routing.ts";
import { freshProgress, hasBegun } from "./store/progress.ts";
import { rangeOf } from "./store/ranges.ts";
import type { StoredMessage } from "./store/record.ts";
import { awaitsTurn } from "./store/record.ts";
import type { Asking } from "./turn/asking.ts";
import type { Turns } from "./turn/turns.ts";

const BULK_BATCH = 200;
const MAX_WITHDRAWN = 1000;

export const canTake = (action: MessageAction, { status }: StoredMessage): boolean =>
  ACTION_TAKES[action].includes(status);

const refusal = (cause: string, fix?: string): RouseError => new RouseError("wrong_state", cause, { status: 409, fix });

/** What the owner and the scheduler can do to a message from outside its turn. */
export class Actions {
  constructor(
    private readonly context: SessionContext,
    private readonly turns: Turns,
    private readonly replies: Replies,
    private readonly asking: Asking,
  ) {}

  /** Applies the action. Returns an error if the message's state does not allow it. */
  take(action: MessageAction, id: string, choice?: Choice): RouseError | undefined {
    const stored = this.turns.latest(id);
    if (!stored || !canTake(action, stored)) {
      const takes = action === "retry" ? "a dead or skipped" : "an unfinished or dead";
      return refusal(`${action} takes ${takes} message, and this one is ${stored?.status}`);
    }
    if (stored.handling.asksFor && stored.status === "skipped")
      return refusal("a request that was called back is not posted again", "see `rouse approvals list`");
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

  /** Applies the action to those of the messages that are in this state. Returns how many it changed. */
  takeEach(action: MessageAction, status: Status, ids: string[], choice?: Choice): number {
    const hasStatus = (id: string): boolean => this.context.inbox.get(id)?.status === status;
    const found = ids.filter(hasStatus);
    this.context.store.transaction(() => {
      for (const id of found) this.take(action, id, choice);
    });
    return found.filter((id) => !hasStatus(id)).length;
  }

  /** Applies the action to the oldest messages in a state. `next` is the range that is left. */
  takeBatch(action: MessageAction, batch: Batch, choice?: Choice): { count: number; next?: Range } {
    const { inbox } = this.context;
    // The range is fixed at the first batch, so that a message that dies again is not retried twice.
    const { status, range = rangeOf(inbox, status) } = batch;
    const found = inbox.inState(status, range, BULK_BATCH);
    const ids = found.map(({ id }) => id);
    const count = this.takeEach(action, status, ids, choice);
    const reached = found[BULK_BATCH - 1]?.seq;
    return { count, next: reached === undefined ? undefined : [reached + 1, range[1]] };
  }

  /** Skips each of these that has not ended, a digest's first message before its members. */
  skipAll(ids: string[], reason: string): void {
    for (const id of ids) {
      const stored = this.turns.latest(id);
      if (stored && isUnfinished(stored.status)) this.#skip(stored, reason);
    }
  }

  /** Cancels a job's runs. A run whose turn has begun continues, unless it is waiting for approval. */
  withdraw({ trigger, messageId, reason }: Withdrawal): void {
    const { inbox } = this.context;
    const asking = trigger ? inbox.inState("asking", [0, inbox.lastSeq()], MAX_WITHDRAWN) : [];
    for (const run of asking.flatMap(({ id }) => inbox.get(id) ?? []))
      if (run.handling.trigger === trigger) this.#skip(run, reason);

    const stored = messageId === undefined ? undefined : this.turns.latest(messageId);
    if (!stored || !awaitsTurn(stored) || hasBegun(stored.progress.turn)) return;
    if (stored === this.turns.running()) {
      stored.progress.run.replaced = true;
      inbox.saveProgress(stored);
    } else this.#skip(stored, reason);
  }

  /** Finds the first message of the digest that already includes this message's text. */
  #digestHolding({ message, progress }: StoredMessage): StoredMessage | undefined {
    const { inbox } = this.context;
    const earlier = progress.run.digestOf === undefined ? undefined : inbox.get(progress.run.digestOf);
    return [this.turns.running(), earlier, ...inbox.heads()].find(
      (first) =>
        first?.progress.turn.members?.includes(message.id) &&
        (first === this.turns.running() || first.progress.reply || hasBegun(first.progress.turn)),
    );
  }

  #retry(stored: StoredMessage, chosen?: Choice): void {
    const { reply, run, turn, usage } = stored.progress;
    if (reply) {
      run.chosen = chosen;
      stored.progress.error = undefined;
      this.replies.post(stored, destinationFor(this.context, stored).targets);
      return;
    }
    const progress = {
      ...freshProgress(),
      usage: { ...usage, charges: undefined, manualRetries: (usage.manualRetries ?? 0) + 1 },
    };
    progress.run.chosen = chosen;
    // A manual retry lets the owner's code repeat a write that was interrupted.
    const writes = Object.entries(turn.writes ?? {}).filter(([, { isUnderWay }]) => !isUnderWay);
    if (hasBegun(turn)) progress.turn = { ...turn, writes: Object.fromEntries(writes) };
    this.context.states.move({ ...stored, progress }, "queued");
  }

  #skip(stored: StoredMessage, reason: string): void {
    this.replies.cancel(stored);
    this.asking.withdraw(stored);
    this.turns.skip(stored, reason);
  }
}
