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

/** A gate's answer that the line must wait. An unreachable gate will not wake the line. */
export interface Wait {
  mayGo: false;
  gate: string;
  problem?: Problem;
  isUnreachable?: boolean;
}

/** The subject of a gate's problems: its agent or channel. */
export const subjectAt = (gate: string): string => gate.split(":", 2).join(":");

/** Whether this failure suggests that the service is down for every session. */
export const isOutage = (outcome: Outcome<unknown>): boolean =>
  !outcome.ok && !["failed", "refused"].includes(outcome.error.details.kind ?? "failed");

/** An outage with `Retry-After` waits at the gate. Other failures back off first: the message may be at fault. */
export const hasRetryAfter = (outcome: Outcome<unknown>): boolean =>
  !outcome.ok && isOutage(outcome) && outcome.error.details.retryAfterMs !== undefined;

/** Caps the wait at the maximum backoff. The gate enforces longer waits. */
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

  /** Asks for a place. A caller that gets one must `release` it. */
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

  /** Records a wake-up, which can arrive before `acquire` returns. Without `gate`, it applies to all gates. */
  noteWake(gate?: string): void {
    for (const known of this.#woken.keys()) if (known === (gate ?? known)) this.#woken.set(known, true);
  }

  /** Schedules work that every gate told to wait. Gives up only if a problem lasts beyond `retentionDays`. */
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

  /** Frees the place and reports the call's result. If this fails, the place expires by itself. */
  async release(
    { gate, line }: Seat,
    outcome?: Outcome<unknown>,
    charges?: Charge[],
  ): Promise<{ isOpen: boolean } | undefined> {
    const how = outcome ? exitAfter(subjectAt(gate), outcome) : { result: "unclear" as const };
    const exit = { caller: callerOf(this.session, line), charges, ...how };
    return this.#ask(gate, (object) => object.release(exit)).catch(() => undefined);
  }

  /** False if a gate that should wake the line no longer lists it as waiting. */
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
