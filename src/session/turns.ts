import type { AgentSetup } from "../agents/index.ts";
import { setUpAgent } from "../agents/index.ts";
import type { Work } from "../durable/alarm-loop.ts";
import type { Outcome } from "../durable/attempt.ts";
import { attempt } from "../durable/attempt.ts";
import type { MarkedText } from "../lib/text.ts";
import { cut, own } from "../lib/text.ts";
import type { Destination } from "../types/destination.ts";
import { destinationOf } from "../types/destination.ts";
import type { Target } from "../types/message.ts";
import { carriesOwnersWords } from "../types/trigger.ts";
import type { SessionContext } from "./context.ts";
import { gatherDigest } from "./digest.ts";
import type { Outbox } from "./outbox.ts";
import type { StoredMessage } from "./record.ts";
import { noteAttempt, textOf } from "./record.ts";
import { turnFor } from "./turn.ts";

export const TURN_LANE = "turn";
/** With the largest text and payload, this still fits a row's 2 MB. */
const MAX_REPLY = 200_000;
/** Leaves room in an alarm for sends. */
const MAX_REQUESTS = 40;
const SILENCE = /(^|\n)\s*(\[SILENT\]|NO_REPLY|HEARTBEAT_OK)$/;

const isSilence = (reply: string): boolean => reply.trim() === "" || SILENCE.test(reply.trimEnd().slice(-100));

/** Runs a session's messages through their agents, one at a time. */
export class Turns {
  #current: { stored: StoredMessage; controller: AbortController; woken: boolean } | undefined;

  constructor(
    private readonly context: SessionContext,
    private readonly outbox: Outbox,
  ) {}

  work(): Work | undefined {
    const { app, inbox } = this.context;
    const next = inbox.next();
    if (!next) return undefined;
    const { stored, due } = next;
    const destination = destinationOf(app.config, stored);
    const setup = setUpAgent(app, destination.agent);
    const requests = Math.min(Math.max(setup.agent.requests?.(stored.handling) ?? 1, 1), MAX_REQUESTS);
    return { lane: TURN_LANE, due, requests, run: () => this.#take(stored, destination, setup) };
  }

  /** The running turn holds the latest state of its message. */
  running(id: string): StoredMessage | undefined {
    return this.#current?.stored.message.id === id ? this.#current.stored : undefined;
  }

  abort(id: string): void {
    if (!this.running(id)) return;
    this.#current?.controller.abort();
    this.#current = undefined;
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

  closeProblems({ except, isMended }: { except?: string; isMended: boolean }): void {
    this.context.reporter.closeAll((subject) => !subject.startsWith("channel:") && subject !== except, { isMended });
  }

  async #take(stored: StoredMessage, destination: Destination, setup: AgentSetup): Promise<void> {
    const { app, inbox, store, states, reporter } = this.context;
    const { progress } = stored;
    const current = { stored, controller: new AbortController(), woken: false };
    const prompt = stored.handling.digest ? gatherDigest(app.config, inbox, stored) : textOf(stored);
    // A turn that a restart cut off had been counted.
    if (progress.tries.startedAt !== undefined) progress.counted = true;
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
          states.move(stored, "running");
          reporter.noteActivity();
        },
        run: (signal) =>
          this.#withinBudget(stored, destination.agent, setup, () => {
            signal.throwIfAborted();
            return setup.agent.run(turnFor(this.context, stored, { ...destination, prompt, signal }));
          }),
      });
      if (this.#current !== current) return;
      if (current.woken && outcome.next) outcome.next.due = 0;
      store.transaction(() => this.#settle(stored, outcome, setup, destination.targets));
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
    if (!progress.counted) await budget.claimTurn(carriesOwnersWords(app.triggerKinds, handling));
    progress.counted = true;
    const before = progress.tokens;
    try {
      return await run();
    } finally {
      // The reply is paid for, so it is kept even if its tokens cannot be counted.
      const tokens = progress.tokens - before;
      if (counts.tokens && tokens > 0) await budget.spendTokens(tokens).catch(() => {});
    }
  }

  #settle(stored: StoredMessage, outcome: Outcome<string | MarkedText>, setup: AgentSetup, targets: Target[]): void {
    const { states, reporter } = this.context;
    const { handling, progress } = stored;
    noteAttempt(progress, outcome.attempt);
    if (outcome.ok) {
      this.closeProblems({ isMended: true });
      progress.reply = cut(typeof outcome.result === "string" ? own(outcome.result) : outcome.result, MAX_REPLY);
      if (!setup.echoes && isSilence(progress.reply.text)) states.move(stored, "silent");
      else this.outbox.post(stored, targets);
      return;
    }
    const { problem, next } = outcome;
    if (problem) {
      reporter.open({ ...problem, chain: handling.chain });
      this.closeProblems({ except: next && problem.subject, isMended: false });
    }
    if (next) progress.tries = next;
    states.move(stored, !next ? "dead" : progress.replaced ? "skipped" : "queued");
  }
}
