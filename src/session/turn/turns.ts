import type { AgentSetup } from "../../agents/index.ts";
import { setUpAgent } from "../../agents/index.ts";
import type { Work } from "../../durable/alarm-loop.ts";
import { iso } from "../../lib/time.ts";
import { isFromChat } from "../../types/chat.ts";
import { isAtWork } from "../../types/message.ts";
import { triggerIn } from "../../types/trigger.ts";
import type { SessionContext } from "../context.ts";
import type { Seat, Wait } from "../gate-client.ts";
import { hasRetryAfter, isOutage } from "../gate-client.ts";
import { hasBegun, noteAttempt } from "../store/progress.ts";
import type { StoredMessage } from "../store/record.ts";
import { TurnAttempt } from "./attempt.ts";
import { briefingWork } from "./briefing.ts";
import { askerOn, candidatesFor } from "./candidates.ts";
import { nextTurn } from "./order.ts";
import type { Outcomes } from "./outcomes.ts";
import { readingWork } from "./reading.ts";
import { turnIdOf } from "./turn.ts";

export const TURN_LANE = "turn";
/** Leaves room in an alarm for sends. */
const MAX_REQUESTS = 40;

/** The message being processed. A skip clears it. */
interface Current {
  stored: StoredMessage;
  controller: AbortController;
}

/** Runs a session's messages through their agents, one at a time. */
export class Turns {
  #current: Current | undefined;

  constructor(
    private readonly context: SessionContext,
    private readonly outcomes: Outcomes,
  ) {}

  work(): Work | undefined {
    const next = nextTurn(this.context);
    if (!next) return undefined;
    const { stored, due } = next;
    if (this.#hasLostItsJob(stored)) {
      const skip = (): void => this.skip(stored, "its trigger was disabled or removed");
      return { lane: TURN_LANE, due: 0, run: async () => this.context.store.transaction(skip) };
    }
    const reading = readingWork(this.context, stored);
    if (reading) return reading;
    const gather = briefingWork(this.context, stored);
    if (gather) return { lane: TURN_LANE, due, run: gather };
    const candidates = candidatesFor(this.context, stored);
    // A chat message can gain the files of messages that arrive before its turn begins.
    const handling = isFromChat(stored) ? { files: [], ...stored.handling } : stored.handling;
    const most = Math.max(1, ...candidates.map(({ agent }) => agent.requests?.(handling) ?? 1));
    return { lane: TURN_LANE, due, requests: Math.min(most, MAX_REQUESTS), run: () => this.#take(stored, candidates) };
  }

  /** The message that an agent has now. */
  running(): StoredMessage | undefined {
    return this.#current?.stored.status === "running" ? this.#current.stored : undefined;
  }

  /** The current state of a message. For the message being processed, this includes unsaved changes. */
  latest(id: string): StoredMessage | undefined {
    return this.#current?.stored.message.id === id ? this.#current.stored : this.context.inbox.get(id);
  }

  /** Marks a message as skipped and aborts its turn. Its usage stays on record. */
  skip(stored: StoredMessage, reason: string): void {
    const { run, usage } = stored.progress;
    const { startedAt } = run.tries;
    if (stored.status === "running" && startedAt !== undefined) {
      const subject = `agent:${run.agent}`;
      noteAttempt(usage, { at: iso(startedAt), subject, durationMs: Date.now() - startedAt, error: reason });
    }
    if (isAtWork(stored) && stored !== this.running()) this.#takeBack(stored);
    this.outcomes.skipped(stored, reason);
    if (stored.progress.turn.steps?.node) this.#wakeDisplaced(stored);
    if (this.#current?.stored !== stored) return;
    const { controller } = this.#current;
    this.#current = undefined;
    controller.abort();
  }

  /** The first message of each line, except the one being processed. */
  waiting(): StoredMessage[] {
    return this.context.inbox.heads().filter(({ seq }) => seq !== this.#current?.stored.seq);
  }

  wakeAll(): void {
    for (const stored of this.waiting()) this.#endWait(stored);
  }

  /** Handles a gate's wake-up. Returns false if the line cannot use a place now. */
  wake({ gate, line }: Seat): boolean {
    const sleeper = this.waiting().find((stored) => stored.line === line);
    if (sleeper?.progress.run.tries.asleepAt?.includes(gate)) this.#endWait(sleeper);
    const { stored, due } = this.#current ? { ...this.#current, due: 0 } : (nextTurn(this.context) ?? { due: 0 });
    if (stored?.line !== line || stored.status === "running" || due > Date.now()) return false;
    return candidatesFor(this.context, stored).some(({ id }) => `agent:${id}` === gate);
  }

  /**
   * Tells the turn's last agent to stop, unless the `next` one runs in the same place. A node goes on with a task while
   * it asks, or after a lost connection or a restart, when there is no call to abort.
   */
  #takeBack(stored: StoredMessage, next?: AgentSetup): void {
    const { app } = this.context;
    const { run, turn } = stored.progress;
    if (!run.agent) return;
    const { agent, subjects } = turn.steps?.node
      ? askerOn(app, turn.steps.node, run.agent)
      : setUpAgent(app, run.agent);
    if (!subjects.some((subject) => next?.subjects.includes(subject))) agent.cancel?.(turnIdOf(app, stored));
  }

  /**
   * A gate knows one caller for each line, so a turn that is back from asking displaces the one that slept there. And a
   * message that a node's turn has kept from that node has asked only its fallbacks' gates.
   */
  #wakeDisplaced(stored: StoredMessage): void {
    const { steps } = stored.progress.turn;
    const others = steps?.node ? this.waiting() : steps ? this.context.inbox.behind(stored, 1) : [];
    for (const other of others) if (other.progress.run.tries.asleepAt) this.#endWait(other);
  }

  #endWait(stored: StoredMessage): void {
    const { run } = stored.progress;
    if (run.tries.due <= Date.now()) return;
    run.tries = { ...run.tries, due: 0, asleepAt: undefined };
    this.context.inbox.saveProgress(stored);
  }

  #hasLostItsJob({ handling, progress }: StoredMessage): boolean {
    const { config, triggerKinds } = this.context.app;
    if (!handling.skipIfDisabled || progress.usage.manualRetries || hasBegun(progress.turn)) return false;
    return !triggerIn(config, triggerKinds, handling.trigger)?.enabled;
  }

  /** Runs the turn with the first agent whose gate admits it, or else makes it wait. */
  async #take(stored: StoredMessage, candidates: AgentSetup[]): Promise<void> {
    const { app, store } = this.context;
    const { tries, agent } = stored.progress.run;
    const controller = new AbortController();
    const attemptBy = (setup: AgentSetup): TurnAttempt =>
      new TurnAttempt(this.context, stored, setup, controller, () => this.latest(stored.message.id));
    this.#current = { stored, controller };
    this.#wakeDisplaced(stored);
    try {
      // A restart interrupted the last attempt. Record that first.
      if (tries.startedAt !== undefined && agent)
        return await this.#attempt(attemptBy(candidates.find(({ id }) => id === agent) ?? setUpAgent(app, agent)));

      const waits: Wait[] = [];
      for (const attempt of candidates.map(attemptBy)) {
        const wait = await attempt.askGate();
        if (attempt.isSkipped()) return void (wait ?? (await attempt.releaseGate()));
        if (!wait) return await this.#attempt(attempt);
        waits.push(wait);
        // Wait for an agent that is only busy, and do not fall back.
        if (!wait.problem) break;
      }
      store.transaction(() => this.outcomes.waited(stored, waits, candidates[0]));
    } finally {
      this.#current = undefined;
      if (stored.status === "dead") this.#takeBack(stored);
    }
  }

  async #attempt(attempt: TurnAttempt): Promise<void> {
    const { stored, setup } = attempt;
    if (stored.progress.usage.mayHaveActed) this.#takeBack(stored, setup);
    const outcome = await attempt.run();
    if (attempt.isSkipped()) return void (await attempt.releaseGate());

    // Store the outcome and queue the reply before releasing the gate.
    this.context.store.transaction(() => this.outcomes.attempted(stored, outcome, setup));
    this.#current = undefined;
    const [isReleased] = await Promise.all([attempt.releaseGate(outcome), this.context.loop.schedule()]);
    if (!isReleased || !isOutage(outcome)) return;

    // Skip the backoff: the gate enforces `Retry-After`, and a fallback need not wait.
    const latest = this.latest(stored.message.id);
    if (latest?.status === "queued" && (hasRetryAfter(outcome) || candidatesFor(this.context, latest).length > 1))
      this.#endWait(latest);
  }
}
