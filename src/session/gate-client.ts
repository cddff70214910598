import type { Outcome, Setback } from "../durable/attempt.ts";
import type { Tries } from "../durable/retry.ts";
import { backoffMs, MAX_BACKOFF } from "../durable/retry.ts";
import { RouseError } from "../lib/errors.ts";
import { DAY, SECOND } from "../lib/time.ts";
import { withTimeout } from "../lib/timeout.ts";
import type { Remote } from "../platform/remote.ts";
import type { App } from "../types/app.ts";
import type { Exit, Ticket, Used } from "../types/gate.ts";
import { gateName } from "../types/gate.ts";
import type { GateObject } from "../types/objects.ts";
import type { Problem } from "../types/problem.ts";
import { lastingProblem } from "../types/problem.ts";

const GATE_TIMEOUT = 10 * SECOND;

/** A gate's word that the session has to wait. One that is `unreachable` will not wake it. */
export interface Wait {
  subject: string;
  problem?: Problem;
  isUnreachable?: boolean;
}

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

/** A session's way through the gates of agents and channels. */
export class GateClient {
  /** By subject: whether the session has been woken since it last asked that gate. */
  readonly #woken = new Map<string, boolean>();

  constructor(
    private readonly app: App,
    private readonly session: string,
  ) {}

  /** Gives nothing if the session may go, and must then `leave`. */
  async enter(
    subject: string,
    tries: Tries,
    ticket: Omit<Ticket, "session" | "since" | "hasFailed">,
  ): Promise<Wait | undefined> {
    const whole = { ...ticket, session: this.session, since: tries.since, hasFailed: tries.failures > 0 };
    this.#woken.set(subject, false);
    try {
      const admittance = await this.#ask(subject, (gate) => gate.enter(whole));
      return admittance.mayGo ? undefined : { subject, problem: admittance.problem };
    } catch (error) {
      return { subject, problem: lastingProblem(subject, RouseError.from(error)), isUnreachable: true };
    }
  }

  /** A wake can overtake the answer that it follows. With no subject, it is from none of the gates. */
  noteWake(subject?: string): void {
    for (const known of this.#woken.keys()) if (known === (subject ?? known)) this.#woken.set(known, true);
  }

  /** What becomes of work that every gate has told to wait. It is given up only when a problem has outlasted it. */
  sleep(tries: Tries, waits: Wait[]): Setback {
    const now = Date.now();
    const retention = this.app.config.retentionDays * DAY;
    const problem = waits.every((wait) => wait.problem) ? waits[0]?.problem : undefined;
    if (problem && now >= tries.since + retention) {
      return { next: undefined, problem: { ...problem, subject: waits[0]?.subject ?? problem.subject, kind: "dead" } };
    }
    if (waits.some(({ isUnreachable }) => isUnreachable)) {
      const failures = tries.failures + 1;
      return { problem, next: { ...tries, failures, due: now + backoffMs(failures), asleepAt: undefined } };
    }
    const asleepAt = waits.map(({ subject }) => subject);
    const due = asleepAt.some((subject) => this.#woken.get(subject)) ? 0 : (problem ? tries.since : now) + retention;
    return { problem, next: { ...tries, due, asleepAt } };
  }

  /** Gives the place back, and says how the call went. A place that cannot be given back runs out by itself. */
  async leave(subject: string, outcome?: Outcome<unknown>, used?: Used): Promise<{ isOpen: boolean } | undefined> {
    const exit = {
      session: this.session,
      used,
      ...(outcome ? exitAfter(subject, outcome) : { result: "unclear" as const }),
    };
    return this.#ask(subject, (gate) => gate.leave(exit)).catch(() => undefined);
  }

  /** False if a gate that is to wake the session has lost it. */
  async isExpected({ asleepAt = [] }: Tries): Promise<boolean> {
    const answers = asleepAt.map((subject) =>
      this.#ask(subject, (gate) => gate.expects(this.session)).catch(() => true),
    );
    return (await Promise.all(answers)).every(Boolean);
  }

  #ask<Result>(subject: string, call: (gate: Remote<GateObject>) => Promise<Result>): Promise<Result> {
    return withTimeout(GATE_TIMEOUT, () => call(this.app.object("gate", gateName(subject))));
  }
}

function exitAfter(subject: string, outcome: Outcome<unknown>): Omit<Exit, "session"> {
  if (outcome.ok) return { result: "worked" };
  const { error, attempt, next } = outcome;
  const { kind = "failed", retryAfterMs, subject: atFault = subject } = error.details;
  if (kind === "refused") return { result: "answered" };
  const problem: Problem = { ...lastingProblem(atFault, error), cause: attempt.error ?? "" };
  if (kind === "failed") return { result: "unclear", problem: next ? undefined : problem };
  return { result: "down", problem: { ...problem, kind }, retryAfterMs };
}
