import type { AgentSetup } from "../agents/index.ts";
import { setUpAgent } from "../agents/index.ts";
import type { Work } from "../durable/alarm-loop.ts";
import type { Outcome } from "../durable/attempt.ts";
import { attempt } from "../durable/attempt.ts";
import type { MarkedText } from "../lib/text.ts";
import { cut, own } from "../lib/text.ts";
import { iso } from "../lib/time.ts";
import type { Destination } from "../types/destination.ts";
import { carriesOwnersWords, triggerIn } from "../types/trigger.ts";
import type { SessionContext } from "./context.ts";
import { gatherDigest } from "./digest.ts";
import type { Outbox } from "./outbox.ts";
import type { StoredMessage } from "./record.ts";
import { destinationFor, noteAttempt, textOf } from "./record.ts";
import { isSilence } from "./silence.ts";
import { turnFor } from "./turn.ts";

export const TURN_LANE = "turn";
const MAX_REPLY = 200_000;
/** Leaves room in an alarm for sends. */
const MAX_REQUESTS = 40;

/** Runs a session's messages through their agents, one at a time. */
export class Turns {
  #current: { stored: StoredMessage; controller: AbortController; woken: boolean } | undefined;

  constructor(
    private readonly context: SessionContext,
    private readonly outbox: Outbox,
  ) {}

  work(): Work | undefined {
    const { app, inbox, store } = this.context;
    const next = inbox.next();
    if (!next) return undefined;
    const { stored, due } = next;
    const { lapses, trigger } = stored.handling;
    if (lapses && !stored.progress.revivals && !triggerIn(app.config, app.triggerKinds, trigger)?.enabled) {
      const skip = (): void => this.skip(stored, "its trigger was disabled or removed");
      return { lane: TURN_LANE, due: 0, run: async () => store.transaction(skip) };
    }
    const destination = destinationFor(app, stored);
    const setup = setUpAgent(app, destination.agent);
    const requests = Math.min(Math.max(setup.agent.requests?.(stored.handling) ?? 1, 1), MAX_REQUESTS);
    return { lane: TURN_LANE, due, requests, run: () => this.#take(stored, destination, setup) };
  }

  running(): StoredMessage | undefined {
    return this.#current?.stored;
  }

  /** A message as it is now. While its turn runs, that holds more than is stored. */
  latest(id: string): StoredMessage | undefined {
    const running = this.running();
    return running?.message.id === id ? running : this.context.inbox.get(id);
  }

  /** Ends a message as skipped, and aborts its turn. What that has used stays on record. */
  skip(stored: StoredMessage, reason: string): void {
    const { progress } = stored;
    const { startedAt } = progress.tries;
    if (stored.status === "running" && startedAt !== undefined) {
      const subject = `agent:${progress.agent}`;
      noteAttempt(progress, { at: iso(startedAt), subject, durationMs: Date.now() - startedAt, error: reason });
    }
    progress.error = progress.error ? `${reason}, after: ${progress.error}` : reason;
    this.context.states.move(stored, "skipped");
    if (this.context.inbox.span() === 0) this.#closeProblems(() => true, { isMended: false });
    if (this.#current?.stored !== stored) return;
    const { controller } = this.#current;
    this.#current = undefined;
    controller.abort();
  }

  /** Ends the wait before a retry. */
  wake(): void {
    if (this.#current) this.#current.woken = true;
    else {
      const stored = this.context.inbox.next()?.stored;
      if (!stored || stored.progress.tries.due <= Date.now()) return;
      stored.progress.tries.due = 0;
      this.context.inbox.saveProgress(stored);
    }
  }

  #closeProblems(matches: (subject: string) => boolean, ending: { isMended: boolean }): void {
    this.context.reporter.closeAll((subject) => !subject.startsWith("channel:") && matches(subject), ending);
  }

  async #take(stored: StoredMessage, destination: Destination, setup: AgentSetup): Promise<void> {
    const { app, inbox, store, states } = this.context;
    const { message, progress } = stored;
    const current = { stored, controller: new AbortController(), woken: false };
    const prompt = stored.handling.digest ? gatherDigest(app, inbox, stored) : textOf(stored);
    // A turn that a restart cut off had been counted.
    if (progress.tries.startedAt !== undefined) progress.counted = true;
    // Another agent starts with no failures against it, and has its own budget.
    if (progress.agent !== destination.agent) {
      Object.assign(progress, { counted: undefined, tries: { ...progress.tries, failures: 0, strikes: 0 } });
    }
    progress.agent = destination.agent;
    this.#current = current;
    try {
      const outcome = await attempt(app.config, {
        subject: `agent:${destination.agent}`,
        tries: progress.tries,
        timeoutMs: setup.timeoutMs,
        controller: current.controller,
        begin: (tries) => {
          progress.tries = tries;
          store.transaction(() =>
            stored.status === "running" ? inbox.saveProgress(stored) : states.move(stored, "running"),
          );
        },
        run: (signal) =>
          this.#withinBudget(stored, destination.agent, setup, () => {
            signal.throwIfAborted();
            const latest = (): StoredMessage | undefined => this.latest(message.id);
            return setup.agent.run(turnFor(this.context, stored, latest, { ...destination, prompt, signal }));
          }),
      });
      if (this.#current !== current) return;
      if (current.woken && outcome.next) outcome.next.due = 0;
      store.transaction(() => this.#settle(stored, outcome, setup));
    } finally {
      this.#current = undefined;
    }
  }

  async #withinBudget<Result>(
    { handling, progress }: StoredMessage,
    agent: string,
    { counts }: AgentSetup,
    run: () => Promise<Result>,
  ): Promise<Result> {
    if (!counts.turns) return run();
    const { app } = this.context;
    const budget = app.object("budget", agent);
    if (!progress.counted) await budget.claimTurn(carriesOwnersWords(app.triggerKinds, handling), crypto.randomUUID());
    progress.counted = true;
    const before = progress.tokens;
    try {
      return await run();
    } finally {
      // The reply is paid for, so it is kept even if its tokens cannot be counted.
      const tokens = progress.tokens - before;
      if (counts.tokens && tokens > 0) await budget.spendTokens(tokens, crypto.randomUUID()).catch(() => {});
    }
  }

  #settle(stored: StoredMessage, outcome: Outcome<string | MarkedText>, setup: AgentSetup): void {
    const { app, states, reporter } = this.context;
    const { handling, progress } = stored;
    noteAttempt(progress, outcome.attempt);
    progress.error = outcome.attempt.error;
    if (outcome.ok) {
      // That this agent works says nothing of one that the session waited for before.
      this.#closeProblems((subject) => setup.subjects.includes(subject), { isMended: true });
      this.#closeProblems(() => true, { isMended: false });
      progress.reply = cut(typeof outcome.result === "string" ? own(outcome.result) : outcome.result, MAX_REPLY);
      if (!setup.echoes && isSilence(progress.reply.text)) states.move(stored, "silent");
      else this.outbox.post(stored, destinationFor(app, stored).targets);
      return;
    }
    const { problem, next } = outcome;
    if (problem) {
      reporter.open({ ...problem, chain: handling.chain });
      this.#closeProblems((subject) => !next || subject !== problem.subject, { isMended: false });
    }
    if (next) progress.tries = next;
    states.move(stored, !next ? "dead" : progress.replaced ? "skipped" : "queued");
  }
}
