import type { Work } from "../durable/alarm-loop.ts";
import { AlarmLoop } from "../durable/alarm-loop.ts";
import { Reporter } from "../events/reporter.ts";
import { gateSource } from "../events/sources.ts";
import { SECOND } from "../lib/time.ts";
import { withTimeout } from "../lib/timeout.ts";
import { nextMidnight } from "../lib/zone.ts";
import { Store } from "../platform/store.ts";
import type { ObjectHooks, ObjectHost } from "../platform/types.ts";
import type { App } from "../types/app.ts";
import type { DumpPage } from "../types/backup.ts";
import type { Admittance, Charge, Exit, Ticket } from "../types/gate.ts";
import { gateSubject, sessionAndLine } from "../types/gate.ts";
import type { GateObject } from "../types/objects.ts";
import type { Problem } from "../types/problem.ts";
import { gateBackup } from "./backup.ts";
import { GATE_MIGRATIONS } from "./migrations.ts";
import { hasLapsed, isStale, outageAfter, paceAfter } from "./outage.ts";
import { Rules } from "./rules.ts";
import type { GateState } from "./state.ts";
import { expiredIn, isFirstCount, takeLease } from "./state.ts";
import { Waiters } from "./waiters.ts";

/** How long a place is reserved for a woken caller, and how long a lease outlasts its call's timeout. */
const GRACE = 30 * SECOND;
const WAKE_TIMEOUT = 10 * SECOND;
/** A batch notifies up to 50 callers in each of the four ranks, and gives places to 50. */
const CALLS_PER_BATCH = 250;

/** Decides who may call an agent or a channel now. Other callers sleep until the gate wakes them. */
export class Gate implements GateObject, ObjectHooks {
  readonly #subject: string;
  readonly #store: Store;
  readonly #waiters: Waiters;
  readonly #rules: Rules;
  readonly #reporter: Reporter;
  readonly #loop: AlarmLoop;
  /** The callers being woken that have not asked again meanwhile. */
  readonly #awaitingResponse = new Set<string>();

  constructor(
    host: ObjectHost,
    private readonly app: App,
  ) {
    this.#subject = gateSubject(host.name);
    this.#store = new Store(host.sql, GATE_MIGRATIONS);
    this.#waiters = new Waiters(this.#store);
    this.#rules = new Rules(app.config, this.#subject, this.#waiters);
    this.#reporter = new Reporter(this.#store, app, gateSource(host.name));
    this.#loop = new AlarmLoop(host, app.config, () => [this.#waking(), this.#newDay(), this.#reporter.work()]);
    if (this.#state().settings !== this.#rules.settings) this.#change((state) => this.#applySettings(state));
  }

  async acquire(ticket: Ticket): Promise<Admittance> {
    this.#awaitingResponse.delete(ticket.caller);
    const admittance = this.#change((state): Admittance => {
      const { caller, key } = ticket;
      this.#count(state, ticket.charges);
      const held = takeLease(state, caller);
      const isRepeat = held?.key === key;
      // The previous turn never released its place, so its last call has not been counted.
      if (held?.key !== undefined && !isRepeat) this.#rules.budget?.spend(state);
      const spent = this.#rules.budget?.problemFor(state, { ...ticket, isCounted: ticket.isCounted || isRepeat });
      const hasPlace = held && (held.isProbe || !state.outage);
      if (spent || !(hasPlace || this.#rules.mayGo(state, ticket))) {
        const problem = spent ?? state.outage?.problem;
        this.#waiters.add(ticket, problem !== undefined);
        if (spent?.kind === "budget") {
          state.spentUntil = nextMidnight(this.app.config.timezone, Date.now());
          this.#reporter.open(spent);
        }
        return { mayGo: false, problem };
      }
      this.#waiters.remove(caller);
      state.leases[caller] = { key, until: Date.now() + ticket.timeoutMs + GRACE, isProbe: Boolean(state.outage) };
      if (!ticket.isCounted && !isRepeat) this.#rules.budget?.countTurn(state);
      return { mayGo: true, workedAt: state.workedAt };
    });
    await this.#loop.schedule();
    return admittance;
  }

  async release(exit: Exit): Promise<{ isOpen: boolean }> {
    const isOpen = this.#change((state) => {
      const { budget } = this.#rules;
      const lease = takeLease(state, exit.caller);
      // An expired lease was already charged as an average call.
      this.#count(state, lease ? exit.charges : exit.charges?.map((charge) => ({ ...charge, isPartial: false })));
      if (!budget) state.pace = paceAfter(state.pace, exit);
      else if (exit.result === "worked") Object.assign(state, { workedAt: Date.now(), size: state.size ?? {} });

      const problem =
        exit.result === "down"
          ? exit.problem
          : lease?.isProbe && exit.result === "unclear"
            ? state.outage?.problem
            : undefined;
      if (problem) state.outage = outageAfter(state.outage, lease, exit, problem);
      else if (exit.result !== "unclear" && (lease?.isProbe || !state.outage?.isOrdered)) state.outage = undefined;
      if (budget) this.#report(state, exit);
      return !state.outage && !state.pace;
    });
    await this.#loop.schedule();
    return { isOpen };
  }

  async charge(charge: Charge): Promise<void> {
    // It is only a part of a call, so it says nothing of a call's size.
    this.#change((state) => isFirstCount(state, charge) && this.#rules.budget?.spend(state, charge));
    await this.#loop.schedule();
  }

  budgetProblem(): Problem | undefined {
    return this.#rules.budget?.problemFor(this.#state(), {});
  }

  async expects(caller: string): Promise<boolean> {
    await this.#loop.recover();
    return this.#waiters.has(caller);
  }

  async resume({ isBack } = { isBack: false }): Promise<void> {
    this.#change((state) => {
      state.outage = undefined;
      if (isBack) this.#reporter.closeAll((subject) => subject !== this.#subject);
      for (const lease of Object.values(state.leases)) lease.isOutdated = true;
    });
    await this.#loop.recover();
  }

  alarm(): Promise<void> {
    return this.#loop.alarm();
  }

  #count(state: GateState, charges: Charge[] = []): void {
    for (const charge of charges) {
      if (!isFirstCount(state, charge)) continue;
      this.#rules.budget?.spend(state, charge);
      this.#rules.budget?.learn(state, charge);
    }
  }

  /** Sessions report a problem while their messages wait. The gate's own report keeps it open when none does. */
  #report(state: GateState, { result, problem }: Pick<Exit, "result" | "problem">): void {
    const { budget, hasFallback } = this.#rules;
    const standing = budget?.flawIn(state) ?? (state.spentUntil ? budget?.problemFor(state, {}) : undefined);
    if (result === "worked") this.#reporter.closeAll((subject) => subject !== standing?.subject);
    // Nothing would ever close the problem of an agent that the config lacks.
    if (problem && problem.code !== "unknown_agent" && (problem.kind === "setup" || hasFallback))
      this.#reporter.open(problem);
    else if (standing && !state.outage) this.#reporter.open(standing);
  }

  #newDay(): Work | undefined {
    const { spentUntil } = this.#state();
    const run = async (): Promise<void> =>
      this.#change((state) => {
        state.spentUntil = undefined;
        this.#report(state, state.outage ? { result: "down", problem: state.outage.problem } : { result: "worked" });
      });
    return spentUntil === undefined ? undefined : { lane: "new day", due: spentUntil, run };
  }

  /** Resets what was learnt under the previous settings. */
  #applySettings(state: GateState): void {
    Object.assign(state, { settings: this.#rules.settings, size: undefined, spentUntil: undefined, pace: undefined });
    if (state.outage) Object.assign(state.outage, { until: Date.now(), failures: 0, isOrdered: false });
    this.#reporter.closeAll(() => true, { recovered: false });
  }

  #waking(): Work | undefined {
    if (this.#waiters.isEmpty()) return undefined;
    const state = this.#state();
    const { placed, probe, toNotify } = this.#rules.wakes(state);
    const isDue = placed.length + toNotify.length > 0 || probe !== undefined || expiredIn(state).length > 0;
    return {
      lane: "waking",
      due: isDue ? 0 : this.#rules.nextChange(state),
      calls: CALLS_PER_BATCH,
      run: () => this.#wake(),
    };
  }

  /** Wakes callers. A reserved place expires if its caller is unreachable or never comes. */
  async #wake(): Promise<void> {
    const callers = this.#change((state) => {
      const { placed, probe, toNotify } = this.#rules.wakes(state);
      for (const caller of [...placed, probe ?? []].flat()) {
        state.leases[caller] = { until: Date.now() + GRACE, isProbe: caller === probe };
      }
      for (const caller of toNotify) this.#waiters.markNotified(caller);
      return new Set([...placed, probe ?? [], ...toNotify].flat());
    });
    const wake = async (caller: string): Promise<void> => {
      const [session, line] = sessionAndLine(caller);
      const call = (): Promise<boolean> => this.app.object("session", session).wakeLine(this.#subject, line);
      this.#awaitingResponse.add(caller);
      const isWaiting = await withTimeout(WAKE_TIMEOUT, call).catch(() => true);
      if (this.#awaitingResponse.delete(caller) && !isWaiting) this.#forget(caller);
    };
    await Promise.allSettled([...callers].map(wake));
  }

  #forget(caller: string): void {
    this.#change((state) => {
      this.#waiters.remove(caller);
      if (state.leases[caller]?.key === undefined) takeLease(state, caller);
    });
  }

  dump(cursor?: string): DumpPage {
    return gateBackup(this.app.config, this.#store).dump(cursor);
  }

  restore(records: string): Promise<number> {
    return gateBackup(this.app.config, this.#store).restore(records, this.#loop);
  }

  #state(): GateState {
    const state = { leases: {}, ...this.#store.get<Partial<GateState>>("state") };
    // A caller may be called "constructor".
    return { ...state, leases: Object.assign(Object.create(null), state.leases) };
  }

  /** Removes what has expired, applies `work`, and stores the state if it changed. */
  #change<Result>(work: (state: GateState) => Result): Result {
    return this.#store.transaction(() => {
      const state = this.#state();
      for (const caller of expiredIn(state)) {
        if (takeLease(state, caller)?.key === undefined) this.#waiters.sendToBack(caller);
        else this.#rules.budget?.spend(state);
      }
      if (state.pace && hasLapsed(state.pace)) state.pace = undefined;
      if (isStale(state) && this.#waiters.isEmpty()) state.outage = undefined;
      const result = work(state);
      this.#store.set("state", state);
      return result;
    });
  }
}
