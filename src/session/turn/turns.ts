import type { AgentSetup } from "../../agents/index.ts";
import { setUpAgent } from "../../agents/index.ts";
import { priced } from "../../agents/price.ts";
import type { Work } from "../../durable/alarm-loop.ts";
import type { Outcome, Setback } from "../../durable/attempt.ts";
import { attempt } from "../../durable/attempt.ts";
import type { Tries } from "../../durable/retry.ts";
import { MAX_ATTEMPTS } from "../../durable/retry.ts";
import type { MarkedText } from "../../lib/text.ts";
import { cut, own } from "../../lib/text.ts";
import { iso } from "../../lib/time.ts";
import type { Usage } from "../../types/agent.ts";
import type { Asks } from "../../types/step.ts";
import { carriesOwnersWords, triggerIn } from "../../types/trigger.ts";
import type { Spent } from "../../types/usage.ts";
import { NOTHING_SPENT, plus } from "../../types/usage.ts";
import type { SessionContext } from "../context.ts";
import type { Wait } from "../gate-client.ts";
import { hasRetryAfter, isOutage, withShortWait } from "../gate-client.ts";
import type { Replies } from "../reply/replies.ts";
import type { StoredMessage } from "../store/record.ts";
import { destinationFor, noteAttempt } from "../store/record.ts";
import type { Asking } from "./asking.ts";
import { Briefings, withBriefing } from "./briefing.ts";
import { approveFor, candidatesFor, holdOf } from "./candidates.ts";
import { conversationIn } from "./conversation.ts";
import { gatherDigest } from "./digest.ts";
import { isSilence } from "./silence.ts";
import { addSpent, usedBy } from "./spending.ts";
import { turnFor, turnKey } from "./turn.ts";

export const TURN_LANE = "turn";
const MAX_REPLY = 200_000;
/** Leaves room in an alarm for sends. */
const MAX_REQUESTS = 40;

/** The message that the lane works on. A skip takes it away. */
interface Current {
  stored: StoredMessage;
  controller: AbortController;
}

/** Runs a session's messages through their agents, one at a time. */
export class Turns {
  #current: Current | undefined;
  readonly #briefings: Briefings;

  constructor(
    private readonly context: SessionContext,
    private readonly replies: Replies,
    private readonly asking: Asking,
  ) {
    this.#briefings = new Briefings(context);
  }

  work(): Work | undefined {
    const { app, inbox, store } = this.context;
    const next = inbox.next();
    if (!next) return undefined;
    const { stored, due } = next;
    const { lapses, trigger } = stored.handling;
    if (
      lapses &&
      !stored.progress.revivals &&
      !stored.progress.isDecided &&
      !triggerIn(app.config, app.triggerKinds, trigger)?.enabled
    ) {
      const skip = (): void => this.skip(stored, "its trigger was disabled or removed");
      return { lane: TURN_LANE, due: 0, run: async () => store.transaction(skip) };
    }
    const gathering = this.#briefings.workFor(stored);
    if (gathering) return { lane: TURN_LANE, ...gathering };
    const candidates = candidatesFor(this.context, stored);
    const most = Math.max(1, ...candidates.map(({ agent }) => agent.requests?.(stored.handling) ?? 1));
    return { lane: TURN_LANE, due, requests: Math.min(most, MAX_REQUESTS), run: () => this.#take(stored, candidates) };
  }

  /** The message that an agent has now. */
  running(): StoredMessage | undefined {
    return this.#current?.stored.status === "running" ? this.#current.stored : undefined;
  }

  /** A message as it is now. While the lane works on it, that holds more than is stored. */
  latest(id: string): StoredMessage | undefined {
    return this.#current?.stored.message.id === id ? this.#current.stored : this.context.inbox.get(id);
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

  /** The next turn's tries, unless the lane is at work on it. */
  waiting(): Tries | undefined {
    return this.#current ? undefined : this.context.inbox.next()?.stored.progress.tries;
  }

  /** Ends the wait before a retry. From a gate, only a wait for that gate; false if the next turn has no use for it. */
  wake(subject?: string): boolean {
    const { inbox } = this.context;
    const stored = this.#current?.stored ?? inbox.next()?.stored;
    if (!stored || stored.status === "running" || stored.heldUntil > Date.now()) return false;
    const { tries } = stored.progress;
    if (this.#current || tries.due <= Date.now())
      return candidatesFor(this.context, stored).some(({ id }) => `agent:${id}` === subject);
    if (subject && !tries.asleepAt?.includes(subject)) return false;
    stored.progress.tries = { ...tries, due: 0, asleepAt: undefined };
    inbox.saveProgress(stored);
    return true;
  }

  #closeProblems(matches: (subject: string) => boolean, ending: { isMended: boolean }): void {
    this.context.reporter.closeAll((subject) => !/^(channel|storage):/.test(subject) && matches(subject), ending);
  }

  /** Gives the turn to the first agent whose gate lets it in. One that only lacks a place is waited for. */
  async #take(stored: StoredMessage, candidates: AgentSetup[]): Promise<void> {
    const { app, store, gates } = this.context;
    const { handling, progress } = stored;
    const current = { stored, controller: new AbortController() };
    this.#current = current;
    try {
      // A restart has cut an attempt off, and that is put on record first.
      if (progress.tries.startedAt !== undefined && progress.agent)
        return await this.#attempt(current, setUpAgent(app, progress.agent));
      const waits: Wait[] = [];
      for (const setup of candidates) {
        const subject = `agent:${setup.id}`;
        const isCounted = Boolean(holdOf(progress, setup.id) ?? setup.obstacle);
        const ticket = {
          key: turnKey(stored),
          isUrgent: carriesOwnersWords(app.triggerKinds, handling),
          isCounted,
          timeoutMs: setup.timeoutMs,
        };
        const wait = setup.hasGate ? await gates.enter(subject, progress.tries, ticket) : undefined;
        if (this.#current !== current)
          return void (wait ?? (await gates.leave(subject, undefined, { tokens: 0, usd: 0 })));
        if (!wait) return await this.#attempt(current, setup);
        waits.push(wait);
        if (!wait.problem) break;
      }
      const setback = waits.length > 0 ? gates.sleep(progress.tries, waits) : { next: undefined, problem: undefined };
      if (!setback.next) progress.agent = candidates[0]?.id ?? progress.agent;
      progress.error = setback.problem?.cause ?? progress.error;
      store.transaction(() => this.#setBack(stored, setback));
    } finally {
      this.#current = undefined;
    }
  }

  async #attempt(current: Current, setup: AgentSetup): Promise<void> {
    const { app, inbox, store, states, gates, loop } = this.context;
    const { stored, controller } = current;
    const { message, handling, progress } = stored;
    const subject = `agent:${setup.id}`;
    const prompt = handling.digest ? gatherDigest(this.context, stored) : withBriefing(stored);
    const wasCutOff = progress.tries.startedAt !== undefined;
    const { strikes = wasCutOff ? progress.tries.strikes : 0 } = holdOf(progress, setup.id) ?? {};
    let spent: Spent | undefined;
    const spend = (usage: Partial<Usage>): Spent => {
      const more = priced(usage, setup.price);
      spent = plus(spent ?? NOTHING_SPENT, more);
      return more;
    };

    const outcome = await attempt(app.config, {
      subject,
      tries: { ...progress.tries, strikes, asleepAt: undefined },
      timeoutMs: setup.timeoutMs,
      controller,
      begin: (tries) => {
        Object.assign(progress, {
          tries,
          agent: setup.id,
          counted: undefined,
          // A turn that goes on from its steps stays in the conversation in which it began.
          conversation: progress.steps ? progress.conversation : conversationIn(store),
          askedAt: progress.steps ? progress.askedAt : iso(Date.now()),
          approve: approveFor(this.context, stored, setup.id),
        });
        if (!setup.obstacle) progress.held = { ...progress.held, [setup.id]: { strikes } };
        store.transaction(() =>
          stored.status === "running" ? inbox.saveProgress(stored) : states.move(stored, "running"),
        );
        // The loop may have gone to sleep while the gate was asked, and the bus is to hear of this change.
        loop.schedule().catch(() => {});
      },
      run: (signal) => {
        const { targets } = destinationFor(this.context, stored);
        const given = {
          agent: setup.id,
          targets,
          prompt,
          signal,
          failures: strikes,
          skills: handling.skills ?? setup.skills ?? [],
        };
        return setup.agent.run(turnFor(this.context, stored, () => this.latest(message.id), given, spend));
      },
    });

    const leave = async (how?: Outcome<unknown>): Promise<unknown> =>
      setup.hasGate && gates.leave(subject, how, usedBy(spent, setup, how));
    if (this.#current !== current) return void (await leave());
    noteAttempt(progress, outcome.attempt);
    progress.error = outcome.attempt.error;
    progress.tries = { ...progress.tries, startedAt: undefined };
    // The outcome is stored, and a reply on its way, before the gate hears of it.
    store.transaction(() => this.#settle(stored, withShortWait(outcome), setup));
    this.#current = undefined;
    const [isTold] = await Promise.all([leave(outcome), loop.schedule()]);
    const hasFallback = (): boolean => candidatesFor(this.context, stored).length > 1;
    if (isTold && isOutage(outcome) && (hasRetryAfter(outcome) || hasFallback())) this.wake();
  }

  #settle(stored: StoredMessage, outcome: Outcome<string | MarkedText | Asks>, setup: AgentSetup): void {
    if (outcome.ok) this.#answered(stored, outcome.result, setup);
    else this.#failed(stored, outcome, setup);
  }

  #answered(stored: StoredMessage, reply: string | MarkedText | Asks, setup: AgentSetup): void {
    // That this agent works says nothing of one that the session waited for before.
    this.#closeProblems((subject) => setup.subjects.includes(subject), { isMended: true });
    this.#closeProblems(() => true, { isMended: false });
    if (typeof reply !== "string" && "asks" in reply) this.asking.begin(stored, reply.asks, setup.id);
    else this.#replied(stored, reply, setup);
  }

  #replied(stored: StoredMessage, reply: string | MarkedText, setup: AgentSetup): void {
    const { states } = this.context;
    const { progress } = stored;
    // An agent that says nothing of what it used has still had a turn, at a cost that is unknown.
    if (!setup.echoes && !progress.spent?.[setup.id]) addSpent(progress, setup.id, { ...NOTHING_SPENT, costUsd: null });
    progress.briefing = undefined;
    progress.reply = cut(typeof reply === "string" ? own(reply) : reply, MAX_REPLY);
    if (!setup.echoes && isSilence(progress.reply.text)) states.move(stored, "silent");
    else this.replies.post(stored, destinationFor(this.context, stored).targets);
  }

  #failed(stored: StoredMessage, outcome: Outcome<unknown> & { ok: false }, { id }: AgentSetup): void {
    const { progress } = stored;
    if (outcome.error.code === "too_long" && this.#briefings.shorten(stored))
      return void this.#setBack(stored, { next: { ...progress.tries, due: 0 }, problem: undefined });
    const isExhausted = !outcome.next && (outcome.error.details.kind ?? "failed") === "failed";
    if (holdOf(progress, id) || isExhausted) {
      progress.held = {
        ...progress.held,
        [id]: { strikes: isExhausted ? MAX_ATTEMPTS : (outcome.next?.strikes ?? 0) },
      };
    }
    const hasOther = isExhausted && candidatesFor(this.context, stored).length > 0;
    this.#setBack(stored, hasOther ? { next: { ...progress.tries, due: 0 }, problem: undefined } : outcome);
  }

  /** The turn waits, or is given up. */
  #setBack(stored: StoredMessage, { problem, next }: Setback): void {
    const { inbox, states, reporter } = this.context;
    const { handling, progress } = stored;
    if (problem) {
      reporter.open({ ...problem, chain: handling.chain });
      this.#closeProblems((subject) => !next || subject !== problem.subject, { isMended: false });
    }
    if (next) progress.tries = next;
    const status = !next ? "dead" : progress.replaced ? "skipped" : "queued";
    if (status === stored.status) inbox.saveProgress(stored);
    else states.move(stored, status);
    reporter.noteActivity();
  }
}
