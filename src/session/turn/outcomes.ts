import type { AgentSetup } from "../../agents/index.ts";
import { Suspension } from "../../agents/suspension.ts";
import type { Setback } from "../../durable/attempt.ts";
import { MAX_ATTEMPTS } from "../../durable/retry.ts";
import type { MarkedText } from "../../lib/text.ts";
import { cut, own } from "../../lib/text.ts";
import { isFromChat } from "../../types/chat.ts";
import { isAbout } from "../../types/subject.ts";
import { NOTHING_SPENT } from "../../types/usage.ts";
import type { SessionContext } from "../context.ts";
import type { Wait } from "../gate-client.ts";
import { withShortWait } from "../gate-client.ts";
import type { Replies } from "../reply/replies.ts";
import { destinationFor } from "../routing.ts";
import { hasBegun, noteAttempt, strikesOf } from "../store/progress.ts";
import type { StoredMessage } from "../store/record.ts";
import type { Asking } from "./asking.ts";
import type { TurnOutcome } from "./attempt.ts";
import { shortenBriefing, shortened } from "./briefing.ts";
import { candidatesFor } from "./candidates.ts";
import { isSilence } from "./silence.ts";
import { addSpent } from "./spending.ts";

const MAX_REPLY = 200_000;

/** Stores the outcome of a turn: a reply, a wait or a failure. */
export class Outcomes {
  constructor(
    private readonly context: SessionContext,
    private readonly replies: Replies,
    private readonly asking: Asking,
  ) {}

  attempted(stored: StoredMessage, outcome: TurnOutcome, setup: AgentSetup): void {
    const { progress } = stored;
    // Running approved calls counts as an attempt only if it fails.
    if (!outcome.ok || !progress.turn.hasPendingCalls) noteAttempt(progress.usage, outcome.attempt);
    progress.error = outcome.attempt.error;
    progress.run.tries = { ...progress.run.tries, startedAt: undefined };
    const settled = withShortWait(outcome);
    if (settled.ok) this.#answered(stored, settled.result, setup);
    else this.#setBack(stored, this.#failed(stored, settled, setup));
  }

  #answered(stored: StoredMessage, result: string | MarkedText | Suspension, setup: AgentSetup): void {
    // Only this agent's problems have recovered. Others are closed without a recovery.
    this.#closeProblems(stored, (subject) => setup.subjects.includes(subject), { recovered: true });
    this.#closeProblems(stored, () => true, { recovered: false });
    if (result instanceof Suspension) this.asking.suspend(stored, result.asks);
    else this.#replied(stored, result, setup);
  }

  /** Handles a turn that no gate admitted. Empty `waits` means that every agent has used up its attempts. */
  waited(stored: StoredMessage, waits: Wait[], first?: AgentSetup): void {
    const { progress } = stored;
    const setback =
      waits.length > 0 ? this.context.gates.sleep(progress.run.tries, waits) : { next: undefined, problem: undefined };
    if (!setback.next) progress.run.agent = first?.id ?? progress.run.agent;
    progress.error = setback.problem?.cause ?? progress.error;
    this.#setBack(stored, setback);
  }

  skipped(stored: StoredMessage, reason: string): void {
    const { progress } = stored;
    progress.error = progress.error ? `${reason}, after: ${progress.error}` : reason;
    this.context.states.move(stored, "skipped");
    if (this.context.inbox.span() === 0) this.#closeProblems(stored, () => true, { recovered: false });
  }

  #replied(stored: StoredMessage, reply: string | MarkedText, setup: AgentSetup): void {
    const { progress } = stored;
    const { usage } = progress;
    // If the agent reported no usage, count a turn of unknown cost.
    if (!setup.echoes && !usage.spent?.[setup.id])
      addSpent(this.context.app, stored, setup.id, { ...NOTHING_SPENT, costUsd: null });
    progress.turn.briefing &&= shortened(progress.turn.briefing);
    progress.reply = cut(typeof reply === "string" ? own(reply) : reply, MAX_REPLY);
    if (!setup.echoes && isSilence(progress.reply.text)) this.context.states.move(stored, "silent");
    else this.replies.post(stored, destinationFor(this.context, stored).targets);
  }

  #failed(stored: StoredMessage, outcome: TurnOutcome & { ok: false }, { id }: AgentSetup): Setback {
    const { run } = stored.progress;
    const atOnce = { next: { ...run.tries, due: 0 }, problem: undefined };
    if (outcome.error.code === "too_long" && shortenBriefing(stored)) return atOnce;
    const isExhausted = !outcome.next && (outcome.error.details.kind ?? "failed") === "failed";
    if (isExhausted || strikesOf(run, id) !== undefined)
      run.strikes = { ...run.strikes, [id]: isExhausted ? MAX_ATTEMPTS : (outcome.next?.strikes ?? 0) };
    const hasFallback = isExhausted && candidatesFor(this.context, stored).length > 0;
    return hasFallback ? atOnce : outcome;
  }

  /** Requeues the turn, or gives up on it. */
  #setBack(stored: StoredMessage, { problem, next }: Setback): void {
    const { inbox, states, reporter, feed } = this.context;
    const { run, turn } = stored.progress;
    if (problem) {
      reporter.open({
        ...problem,
        trigger: stored.handling.trigger,
        chain: stored.handling.chain,
        isTold: !next && (isFromChat(stored) || Boolean(run.awaitedAt?.length)),
      });
      this.#closeProblems(stored, (subject) => !next || subject !== problem.subject, { recovered: false });
      run.waitsFor = problem.subject;
      run.waitsWith = { kind: problem.kind, code: problem.code, fix: problem.fix };
    }
    if (next) run.tries = next;
    const status = !next ? "dead" : run.replaced && !hasBegun(turn) ? "skipped" : "queued";
    if (status === stored.status) inbox.saveProgress(stored);
    else states.move(stored, status);
    feed.noteChange(stored.seq);
  }

  /** A problem stays open while a message of another line waits for it. */
  #closeProblems(stored: StoredMessage, matches: (subject: string) => boolean, ending: { recovered: boolean }): void {
    const { inbox, reporter } = this.context;
    const isAwaited = (subject: string): boolean =>
      inbox.heads().some(({ seq, progress }) => seq !== stored.seq && progress.run.waitsFor === subject);
    reporter.closeAll(
      (subject) => isAbout(subject, "agent", "node", "skill") && matches(subject) && !isAwaited(subject),
      ending,
    );
  }
}
