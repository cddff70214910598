import type { Outcome, Setback } from "../durable/attempt.ts";
import type { Tries } from "../durable/retry.ts";
import { backoffMs, MAX_BACKOFF } from "../durable/retry.ts";
import { RouseError } from "../lib/errors.ts";
import { DAY, SECOND } from "../lib/time.ts";
import { withTimeout } from "../lib/timeout.ts";
import type { Remote } from "../platform/remote.ts";
import type { App } from "../types/app.ts";
import type { Admittance, Charge, Exit, Ticket } from "../types/gate.ts";
import { callerOf, gateName } from "../types/gate.ts";
import type { GateObject } from "../types/objects.ts";
import type { Problem } from "../types/problem.ts";
import { lastingProblem } from "../types/problem.ts";

const GATE_TIMEOUT = 10 * SECOND;

export type Permit = Admittance & { mayGo: true };

/** A gate's answer that the line has to wait. One that is `unreachable` will not wake it. */
export interface Wait {
  mayGo: false;
  gate: string;
  problem?: Problem;
  isUnreachable?: boolean;
}

/** What a gate's problems are about: its agent, or the channel of its queue. */
export const subjectAt = (gate: string): string => gate.split(":", 2).join(":");

/** The other side is down for every session, as far as one failure can tell. */
export const isOutage = (outcome: Outcome<unknown>): boolean =>
  !outcome.ok && !["failed", "refused"].includes(outcome.error.details.kind ?? "failed");

/** Such work waits at the gate at once. Other work first waits out its own back-off, since the fault may lie in it. */
export const hasRetryAfter = (outcome: Outcome<unknown>): boolean =>
  !outcome.ok && isOutage(outcome) && outcome.error.details.retryAfterMs !== undefined;

/** The gate keeps a wait that is longer than any back-off. */
export const withShortWait = <Result>(outcome: Outcome<Result>): Outcome<Result> =>
  outcome.ok || !outcome.next
    ? outcome
    : { ...outcome, next: { ...outcome.next, due: Math.min(outcome.next.due, Date.now() + MAX_BACKOFF) } };

/** One of a session's lines, at one gate. */
export interface Seat {
  /** `agent:<id>`, or the name of a channel's queue. */
  gate: string;
  line: string;
}

type Request = Omit<Ticket, "caller" | "since" | "hasFailed">;

/** A session's calls to the gates of agents and channels. */
export class GateClient {
  /** The gates that have woken the session since it last asked them. */
  readonly #woken = new Map<string, boolean>();

  constructor(
    private readonly app: App,
    private readonly session: string,
  ) {}

  /** A line that may go must `release` its place afterwards. */
  async acquire({ gate, line }: Seat, tries: Tries, request: Request): Promise<Permit | Wait> {
    const ticket = {
      ...request,
      caller: callerOf(this.session, line),
      since: tries.since,
      hasFailed: tries.failures > 0,
    };
    this.#woken.set(gate, false);
    try {
      const admittance = await this.#ask(gate, (object) => object.acquire(ticket));
      return admittance.mayGo ? admittance : { ...admittance, gate };
    } catch (error) {
      return {
        mayGo: false,
        gate,
        problem: lastingProblem(subjectAt(gate), RouseError.from(error)),
        isUnreachable: true,
      };
    }
  }

  /** A wake can overtake the answer that it follows. With no gate, it counts for all. */
  noteWake(gate?: string): void {
    for (const known of this.#woken.keys()) if (known === (gate ?? known)) this.#woken.set(known, true);
  }

  /** What becomes of work that every gate has told to wait. It is given up only when a problem has outlasted it. */
  sleep(tries: Tries, waits: Wait[]): Setback {
    const now = Date.now();
    const retention = this.app.config.retentionDays * DAY;
    const problem = waits.every((wait) => wait.problem) ? waits[0]?.problem : undefined;
    if (problem && now >= tries.since + retention) {
      return {
        next: undefined,
        problem: { ...problem, subject: subjectAt(waits[0]?.gate ?? problem.subject), kind: "dead" },
      };
    }
    if (waits.some(({ isUnreachable }) => isUnreachable)) {
      const failures = tries.failures + 1;
      return { problem, next: { ...tries, failures, due: now + backoffMs(failures), asleepAt: undefined } };
    }
    const asleepAt = waits.map(({ gate }) => gate);
    const due = asleepAt.some((gate) => this.#woken.get(gate)) ? 0 : (problem ? tries.since : now) + retention;
    return { problem, next: { ...tries, due, asleepAt } };
  }

  /** Gives the place back, and says how the call went. A place that cannot be given back runs out by itself. */
  async release(
    { gate, line }: Seat,
    outcome?: Outcome<unknown>,
    charges?: Charge[],
  ): Promise<{ isOpen: boolean } | undefined> {
    const how = outcome ? exitAfter(subjectAt(gate), outcome) : { result: "unclear" as const };
    const exit = { caller: callerOf(this.session, line), charges, ...how };
    return this.#ask(gate, (object) => object.release(exit)).catch(() => undefined);
  }

  /** False if a gate that is to wake the line has lost it. */
  async isExpected(line: string, { asleepAt = [] }: Tries): Promise<boolean> {
    const caller = callerOf(this.session, line);
    const answers = asleepAt.map((gate) => this.#ask(gate, (object) => object.expects(caller)).catch(() => true));
    return (await Promise.all(answers)).every(Boolean);
  }

  #ask<Result>(gate: string, call: (object: Remote<GateObject>) => Promise<Result>): Promise<Result> {
    return withTimeout(GATE_TIMEOUT, () => call(this.app.object("gate", gateName(gate))));
  }
}

function exitAfter(subject: string, outcome: Outcome<unknown>): Omit<Exit, "caller"> {
  if (outcome.ok) return { result: "worked" };
  const { error, attempt, next } = outcome;
  const { kind = "failed", retryAfterMs, subject: atFault = subject } = error.details;
  if (kind === "refused") return { result: "answered" };
  const problem: Problem = { ...lastingProblem(atFault, error), cause: attempt.error ?? "" };
  if (kind === "failed") return { result: "unclear", problem: next ? undefined : problem };
  return { result: "down", problem: { ...problem, kind }, retryAfterMs };
}
