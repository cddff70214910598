import { createAgent } from "../agents/index.ts";
import type { AgentConfig } from "../config/schema.ts";
import type { Job } from "../durable/alarm-loop.ts";
import { attempt, type Outcome } from "../durable/attempt.ts";
import { cut, type MarkedText, own } from "../lib/text.ts";
import { parseDuration } from "../lib/time.ts";
import type { Agent, Turn } from "../types/agent.ts";
import { routeOf } from "../types/destination.ts";
import { isTrusted, type Target } from "../types/message.ts";
import type { SessionParts } from "./context.ts";
import { foldDigest, MAX_DIGEST_SIZE } from "./digest.ts";
import { historyBefore, MAX_HISTORY } from "./history.ts";
import { readMessage } from "./listing.ts";
import type { Outbox } from "./outbox.ts";
import { awaitsTurn, noteAttempt, type StoredMessage, textOf } from "./record.ts";

export const TURN_LANE = "turn";
/** With the largest text and payload, this still fits a row's 2 MB. */
const MAX_REPLY = 200_000;
/** Leaves room in an alarm for sends. */
const MAX_REQUESTS = 40;
const KEPT_TOOL_CALLS = 100;
const SILENCE = /(^|\n)\s*(\[SILENT\]|NO_REPLY|HEARTBEAT_OK)$/;

const isSilence = (reply: string): boolean => reply.trim() === "" || SILENCE.test(reply.trimEnd().slice(-100));

/** Runs a session's messages through their agents, one at a time. */
export class Turns {
  #current: { stored: StoredMessage; controller: AbortController; woken: boolean } | undefined;

  constructor(
    private readonly parts: SessionParts,
    private readonly outbox: Outbox,
  ) {}

  job(): Job | undefined {
    const next = this.parts.inbox.next();
    if (!next) return undefined;
    const { stored, due } = next;
    const { agent: id, targets } = this.#routeOf(stored);
    const agent = this.#agent(id);
    const requests = Math.min(Math.max(agent.requests?.(stored.handling) ?? 1, 1), MAX_REQUESTS);
    return { lane: TURN_LANE, due, requests, run: () => this.#take(stored, id, agent, targets) };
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
      const stored = this.parts.inbox.next()?.stored;
      if (!stored || stored.progress.tries.due <= Date.now()) return;
      stored.progress.tries.due = 0;
      this.parts.inbox.save(stored);
    }
  }

  closeProblems({ except, isMended }: { except?: string; isMended: boolean }): void {
    this.parts.reporter.closeAll((subject) => !subject.startsWith("channel:") && subject !== except, { isMended });
  }

  #routeOf({ message, handling }: StoredMessage): ReturnType<typeof routeOf> {
    return routeOf(this.parts.app.config, { ...handling, chatId: message.chatId });
  }

  /** An agent that is switched off fails each turn with the reason, and so makes its messages wait. */
  #agent(id: string): Agent {
    try {
      return createAgent(this.parts.app, id);
    } catch (error) {
      return { run: () => Promise.reject(error) };
    }
  }

  async #take(stored: StoredMessage, id: string, agent: Agent, targets: Target[]): Promise<void> {
    const { app, inbox, store } = this.parts;
    const { progress } = stored;
    const config = app.config.agents.find((entry) => entry.id === id);
    const current = { stored, controller: new AbortController(), woken: false };
    const prompt = this.#promptOf(stored);
    // A turn that a restart cut off had been counted.
    if (progress.tries.startedAt !== undefined) progress.counted = true;
    progress.agent = id;
    this.#current = current;
    try {
      const outcome = await attempt(app, {
        subject: `agent:${id}`,
        tries: progress.tries,
        timeoutMs: parseDuration(config?.timeout ?? "5m"),
        controller: current.controller,
        begin: (tries) => {
          stored.status = "running";
          progress.tries = tries;
          inbox.save(stored);
          this.parts.reporter.hint();
        },
        run: (signal) =>
          this.#withinBudget(stored, config, () => agent.run(this.#turn(stored, prompt, targets, signal))),
      });
      if (this.#current !== current) return;
      if (current.woken && !outcome.ok && outcome.next) outcome.next.due = 0;
      store.transaction(() => this.#settle(stored, outcome, config, targets));
    } finally {
      this.#current = undefined;
    }
  }

  /** A digest's members are fixed at its first attempt, since an agent may keep that attempt's result. */
  #promptOf(stored: StoredMessage): MarkedText {
    if (!stored.handling.digest) return textOf(stored);
    const { inbox } = this.parts;
    const { progress } = stored;
    const members = progress.members
      ? progress.members.flatMap((id) => inbox.get(id) ?? []).filter(awaitsTurn)
      : inbox.behind(stored, MAX_DIGEST_SIZE - 1);
    // Gmail rules can send one trigger's messages to different agents and channels, and those do not mix.
    const route = (message: StoredMessage): string => JSON.stringify(this.#routeOf(message));
    const leaderRoute = route(stored);
    const alike = members.filter((member) => route(member) === leaderRoute);
    const prompt = foldDigest([stored, ...alike].map(textOf));
    progress.members = alike.map(({ message }) => message.id);
    progress.digestText = cut(prompt, MAX_HISTORY / 2);
    return prompt;
  }

  async #withinBudget<Result>(
    { handling, progress }: StoredMessage,
    config: AgentConfig | undefined,
    run: () => Promise<Result>,
  ): Promise<Result> {
    if (!config || config.off || (config.type === "relay" && !config.budget)) return run();
    const budget = this.parts.app.object("Budget", config.id);
    if (!progress.counted) await budget.claimTurn(isTrusted(handling));
    progress.counted = true;
    const before = progress.tokens;
    try {
      return await run();
    } finally {
      // The reply is paid for, so it is kept even if its tokens cannot be counted.
      const tokens = progress.tokens - before;
      if (config.budget?.tokensPerDay && tokens > 0) await budget.spendTokens(tokens).catch(() => {});
    }
  }

  #turn(stored: StoredMessage, prompt: MarkedText, targets: Target[], signal: AbortSignal): Turn {
    const { app, inbox, store, reporter, pump } = this.parts;
    const { message, handling, progress } = stored;
    signal.throwIfAborted();
    return {
      message: {
        ...message,
        // Few agents look at the payload, and it can be a megabyte.
        get raw(): unknown {
          return readMessage(store, message.id)?.raw;
        },
      },
      handling,
      prompt,
      targets,
      signal,
      key: progress.revivals ? `${message.id}#${progress.revivals}` : message.id,
      history: () => historyBefore(inbox, stored.seq),
      emit: (name, data) => {
        reporter.emit(name, data, handling.chain);
        void pump.kick();
      },
      once: async <Result>(name: string, write: () => Promise<Result>): Promise<Result> => {
        const earlier = progress.writes?.[name];
        if (earlier) return earlier.result as Result;
        const result = await write();
        progress.writes = { ...progress.writes, [name]: { result } };
        if (!signal.aborted) inbox.save(stored);
        return result;
      },
      note: ({ tokens = 0, toolCall }) => {
        progress.tokens += tokens;
        if (!toolCall) return;
        const error = toolCall.error && app.config.redact(toolCall.error);
        progress.toolCalls = [...progress.toolCalls, { ...toolCall, error }].slice(-KEPT_TOOL_CALLS);
      },
    };
  }

  #settle(
    stored: StoredMessage,
    outcome: Outcome<string | MarkedText>,
    config: AgentConfig | undefined,
    targets: Target[],
  ): void {
    const { inbox, ledger } = this.parts;
    const { progress } = stored;
    noteAttempt(progress, outcome.attempt);
    if (outcome.ok) {
      this.closeProblems({ isMended: true });
      progress.reply = cut(typeof outcome.result === "string" ? own(outcome.result) : outcome.result, MAX_REPLY);
      // The relay's reply is the sender's text, which must not be able to silence it.
      const isRelay = !config || config.type === "relay";
      if (!isRelay && isSilence(progress.reply.text)) ledger.advance(stored, "silent");
      else this.outbox.post(stored, targets);
      return;
    }
    const { problem, next } = outcome;
    if (problem?.code === "node_offline" && config?.type === "node" && next) problem.subject = `node:${config.node}`;
    ledger.report(problem, stored);
    if (problem) this.closeProblems({ except: next && problem.subject, isMended: false });
    if (!next || progress.replaced) ledger.advance(stored, next ? "skipped" : "dead");
    else inbox.save({ ...stored, status: "queued", progress: { ...progress, tries: next } });
  }
}
