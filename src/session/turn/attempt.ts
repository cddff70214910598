import { type AgentSetup, hasOwnTools } from "../../agents/index.ts";
import { Suspension } from "../../agents/suspension.ts";
import type { Outcome } from "../../durable/attempt.ts";
import { attempt } from "../../durable/attempt.ts";
import type { Tries } from "../../durable/retry.ts";
import { RouseError } from "../../lib/errors.ts";
import { type MarkedText, own } from "../../lib/text.ts";
import { iso } from "../../lib/time.ts";
import type { Turn } from "../../types/agent.ts";
import { isFromChat } from "../../types/chat.ts";
import type { SessionContext } from "../context.ts";
import type { Seat, Wait } from "../gate-client.ts";
import { jobTextFor } from "../routing.ts";
import { hasBegun, strikesOf } from "../store/progress.ts";
import type { StoredMessage } from "../store/record.ts";
import { withBriefing } from "./briefing.ts";
import { approveFor } from "./candidates.ts";
import { conversationIn } from "./conversation.ts";
import { gatherDigest } from "./digest.ts";
import { threadOf } from "./history.ts";
import { isFromOutside, isUrgent, skillsFor } from "./rights.ts";
import { chargesFor, clearCharges, Spending } from "./spending.ts";
import { turnFor, turnKey } from "./turn.ts";

export type TurnOutcome = Outcome<string | MarkedText | Suspension>;

/** These codes mean that the agent is busy, so the message is not at fault. */
const BUSY = ["http_429", "http_529", "too_many_agents"];

const neverStarted = ({ details: { kind, mayHaveStarted } }: RouseError): boolean =>
  (kind === "unavailable" || kind === "setup") && !mayHaveStarted;

/** One agent's attempt at a turn, from acquiring a place at its gate to releasing it. */
export class TurnAttempt {
  readonly #seat: Seat;
  readonly #spending: Spending;
  #prompt = own("");
  /** When the agent last succeeded for any session, according to its gate. */
  #workedAt = 0;

  /** `latest` returns the current message, since an agent can keep running after its attempt has ended. */
  constructor(
    private readonly context: SessionContext,
    readonly stored: StoredMessage,
    readonly setup: AgentSetup,
    private readonly controller: AbortController,
    private readonly latest: () => StoredMessage | undefined,
  ) {
    this.#seat = { gate: `agent:${setup.id}`, line: stored.line };
    this.#spending = new Spending(stored.progress.usage, setup);
  }

  isSkipped(): boolean {
    return this.stored.status === "skipped";
  }

  /** Returns `undefined` if the agent may be called. Also sends the turn's charges to the gate. */
  async askGate(): Promise<Wait | undefined> {
    const { id, hasGate, obstacle, timeoutMs } = this.setup;
    if (!hasGate) return undefined;
    const { run, usage } = this.stored.progress;
    const charges = chargesFor(usage, id);
    const answer = await this.context.gates.acquire(this.#seat, run.tries, {
      key: turnKey(this.stored),
      isUrgent: isUrgent(this.context.app, this.stored.handling),
      isCounted: strikesOf(run, id) !== undefined || obstacle !== undefined,
      timeoutMs,
      charges,
    });
    if (answer.mayGo || !answer.isUnreachable) clearCharges(usage, charges);
    if (!answer.mayGo) return answer;
    this.#workedAt = answer.workedAt ?? 0;
  }

  /** False if there is no gate, or it could not be reached. */
  async releaseGate(outcome?: TurnOutcome): Promise<boolean> {
    if (!this.setup.hasGate) return false;
    const charges = chargesFor(this.stored.progress.usage, this.setup.id);
    // An attempt that was suspended before any answer says nothing of whether the agent works.
    const isUntried = outcome?.ok && !this.#spending.hasAnswer;
    if (!(await this.context.gates.release(this.#seat, isUntried ? undefined : outcome, charges))) return false;
    // Clear the charges, or a turn that resumes days later would send them again.
    const latest = charges.length > 0 ? this.latest() : undefined;
    if (latest?.status === "queued" || latest?.status === "asking") {
      clearCharges(latest.progress.usage, charges);
      this.context.inbox.saveProgress(latest);
    }
    return true;
  }

  async run(): Promise<TurnOutcome> {
    const { run, usage } = this.stored.progress;
    const strikes = strikesOf(run, this.setup.id) ?? 0;
    const isRepeat = usage.mayHaveActed;
    const outcome = await attempt(this.context.app.config, {
      subject: this.#seat.gate,
      tries: { ...run.tries, strikes, asleepAt: undefined },
      timeoutMs: this.setup.timeoutMs,
      isTimeoutFinal: this.setup.isOnNode,
      controller: this.controller,
      begin: (tries) => this.#begin(tries),
      run: (signal) => this.#callAgent({ signal, failures: strikes, isRepeat }).catch((thrown) => this.#catch(thrown)),
    });
    if (!outcome.ok && neverStarted(outcome.error)) usage.mayHaveActed = isRepeat;
    this.#spending.charge(this.#lastCallOf(outcome));
    return outcome;
  }

  /** Stores that the turn is running, and what it runs with. */
  #begin(tries: Tries): void {
    const { context, stored, setup } = this;
    const { app, inbox, store, states, loop } = context;
    const { run, turn, usage } = stored.progress;
    Object.assign(run, { tries, agent: setup.id });
    if (hasOwnTools(setup)) usage.mayHaveActed = true;
    if (!setup.obstacle) run.strikes = { ...run.strikes, [setup.id]: tries.strikes };
    turn.approve = approveFor(context, stored, setup.id);
    store.transaction(() => {
      if (!hasBegun(turn)) {
        const edited = jobTextFor(context, stored);
        if (edited && edited.text !== stored.message.text) inbox.replaceText(stored, edited);
        turn.askedAt = iso(Date.now());
        turn.conversation = conversationIn(store);
        turn.skills = skillsFor(context, stored, setup.skills);
        turn.isFromOutside = isFromOutside(app, stored.handling);
      }
      const isDigest = stored.handling.digest || isFromChat(stored);
      this.#prompt = isDigest ? gatherDigest(context, stored) : withBriefing(stored);
      turn.thread = threadOf(stored);
      if (stored.status === "running") inbox.saveProgress(stored);
      else states.move(stored, "running");
    });
    // The loop may have gone idle while waiting for the gate, and this change must be reported to the bus.
    loop.schedule().catch(() => {});
  }

  async #callAgent(call: Pick<Turn, "signal" | "failures" | "isRepeat">): Promise<string | MarkedText> {
    const { context, stored, setup, latest } = this;
    let hasCalled = false;
    const beforeModelCall = async (): Promise<void> => {
      this.#spending.charge("none");
      // The gate was asked for the first call as the attempt began.
      const mustWait = hasCalled && (await this.askGate());
      hasCalled = true;
      call.signal.throwIfAborted();
      if (mustWait || context.pause.isOn()) throw new Suspension();
    };
    const given = { ...call, prompt: this.#prompt, beforeModelCall };
    return setup.agent.run(turnFor(context, { stored, latest, setup, spending: this.#spending }, given));
  }

  /** Classifies an error. If the agent has succeeded since this message last failed, the message is at fault. */
  #catch(thrown: unknown): Suspension {
    if (thrown instanceof Suspension) return thrown;
    const { code, message, details } = RouseError.from(thrown);
    const last = this.stored.progress.usage.attempts.findLast(({ subject }) => subject === this.#seat.gate);
    const hasWorkedSince =
      this.stored.progress.run.tries.failures > 0 &&
      last?.error &&
      this.#workedAt > Date.parse(last.at) + last.durationMs;
    const isBusy = BUSY.includes(code) || details.retryAfterMs !== undefined;
    if (!hasWorkedSince || isBusy || details.kind === "refused") throw thrown;
    throw new RouseError(code, message, { ...details, kind: "failed" });
  }

  /** The result of the agent call that was in progress when the attempt ended. */
  #lastCallOf(outcome: TurnOutcome): "answered" | "brokeOff" | "none" {
    if (outcome.ok) return outcome.result instanceof Suspension ? "none" : "answered";
    const { code, details } = outcome.error;
    const { message, progress } = this.stored;
    const wasRunningTools = progress.turn.steps && this.context.steps.openCalls(message.id).length > 0;
    const wasTurnedAway = (details.kind ?? "failed") !== "failed" || code.startsWith("http_");
    return wasRunningTools || wasTurnedAway ? "none" : "brokeOff";
  }
}
