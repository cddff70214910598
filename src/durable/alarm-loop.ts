import type { Config } from "../config/load.ts";
import { RouseError } from "../lib/errors.ts";
import { MINUTE, SECOND } from "../lib/time.ts";
import { lifecycle } from "../platform/lifecycle.ts";
import type { ObjectHost } from "../platform/types.ts";
import { backoffMs } from "./retry.ts";

/** The next thing that one lane of an object has to do. */
export interface Work {
  /** A lane does one thing at a time. Lanes run side by side. */
  lane: string;
  due: number;
  /** The most outside requests that it can make. Default 1, which also bounds an alarm's CPU time. */
  requests?: number;
  /** The most calls to other objects that it can make, if that is more than a few. */
  calls?: number;
  /** May run early when nothing else is running, to save an alarm. */
  mayRunEarly?: boolean;
  run(): Promise<void>;
}

/** The Free plan's limits for one alarm. Rouse uses 10 of its 15 minutes, to leave time for the last call. */
const REQUESTS_PER_ALARM = 50;
const CALLS_PER_ALARM = 1000;
const TIME_PER_ALARM = 10 * MINUTE;
/** Half of Cloudflare's limit. The rest is left for work in progress. */
const MAX_CHAIN_DEPTH = 8;
/** An alarm that is this late has been lost. */
const OVERDUE = 30 * SECOND;

/** How much of an alarm's request limit the work uses. */
const costOf = ({ requests = 1, calls = 0 }: Work): number =>
  Math.max(requests, Math.ceil((calls * REQUESTS_PER_ALARM) / CALLS_PER_ALARM));

const earliest = (work: Work[]): number => Math.min(...work.map(({ due }) => due));

/** Runs an object's stored work from its one alarm. Nothing else sets an alarm. */
export class AlarmLoop {
  /** The lanes that are running, each with its cost. */
  readonly #running = new Map<string, number>();
  /** The backoff of lanes whose work threw. It is kept in memory, since storage itself may be failing. */
  readonly #stalled = new Map<string, { failures: number; until: number }>();
  /** The alarm's time, if it is known. */
  #armedFor: number | undefined;
  #pass: Promise<void> | undefined;
  /** Makes the running pass read the tables again. */
  #nudge: (() => void) | undefined;

  /** `nextWork` reads from the tables what each lane does next. It may leave out lanes that are running. */
  constructor(
    private readonly host: ObjectHost,
    private readonly config: Config,
    private readonly nextWork: () => (Work | undefined)[],
  ) {}

  /** Call after storing work. Sets the alarm only when that is needed, since each setting is billed. */
  async schedule(): Promise<void> {
    if (this.#pass) return this.#nudge?.();
    if (this.#nextAlarm() <= Date.now()) return;
    await this.#armBy(Math.max(earliest(this.#idleWork()), Date.now()));
  }

  /** Replaces an alarm that was lost, and writes nothing otherwise. */
  async recover(): Promise<void> {
    await this.#readAlarm();
    await this.schedule();
  }

  /** Does what is due without waiting for the alarm, and then recovers. */
  async runDue(): Promise<void> {
    await this.#readAlarm();
    await this.#run();
  }

  alarm(): Promise<void> {
    this.#armedFor = undefined;
    return this.#run();
  }

  isRunning(lane: string): boolean {
    return this.#running.has(lane);
  }

  isIdle(): boolean {
    return !this.#pass && this.#running.size === 0;
  }

  async #run(): Promise<void> {
    this.#nudge?.();
    this.#pass ??= this.#workAndArm();
    await this.#pass;
  }

  async #workAndArm(): Promise<void> {
    let next: number;
    try {
      // Work may call `schedule` as it starts, which must find this pass.
      await Promise.resolve();
      await this.#workUntilIdle();
      next = this.#running.size > 0 ? Date.now() : earliest(this.#idleWork());
    } catch (error) {
      this.#log(error);
      next = Date.now() + MINUTE;
    }
    this.#pass = undefined;
    // Never reuse the current alarm's time, which a host may treat as no change.
    await this.#armBy(Math.max(next, Date.now() + 1));
  }

  /** Returns when nothing is due or a new alarm is needed. Running work continues under the new alarm. */
  async #workUntilIdle(): Promise<void> {
    const deadline = Date.now() + TIME_PER_ALARM;
    const reserved = (): number => [...this.#running.values()].reduce((sum, cost) => sum + cost, 0);
    let spent = reserved();
    while (Date.now() < deadline && lifecycle.state === "running") {
      const later: Work[] = [];
      let isOverLimit = false;
      for (const work of this.#idleWork()) {
        if (work.due > Date.now()) later.push(work);
        else if (this.host.chainDepth() > MAX_CHAIN_DEPTH) return;
        else if (spent + costOf(work) > REQUESTS_PER_ALARM) isOverLimit = true;
        else {
          spent += costOf(work);
          this.#start(work);
        }
      }
      const early = this.#running.size === 0 && !isOverLimit && later.find(({ mayRunEarly }) => mayRunEarly);
      if (early) this.#start(early);
      // A new alarm resets the request limit, so slow work never blocks the rest.
      if (this.#running.size === 0 || (isOverLimit && spent > reserved())) return;
      await this.#sleepUntil(Math.min(earliest(later), deadline));
    }
  }

  #start(work: Work): void {
    const { lane } = work;
    this.#running.set(lane, costOf(work));
    const stall = (error: unknown): void => {
      this.#log(error);
      const failures = (this.#stalled.get(lane)?.failures ?? 0) + 1;
      this.#stalled.set(lane, { failures, until: Date.now() + backoffMs(failures) });
    };
    lifecycle
      .track(() => work.run())
      .then(() => this.#stalled.delete(lane), stall)
      .then(() => {
        this.#running.delete(lane);
        return this.schedule();
      })
      .catch(stall);
  }

  #idleWork(): Work[] {
    return this.nextWork()
      .filter((work): work is Work => work !== undefined && !this.isRunning(work.lane))
      .map((work) => {
        const stalled = this.#stalled.get(work.lane);
        return stalled ? { ...work, due: Math.max(work.due, stalled.until), mayRunEarly: false } : work;
      });
  }

  async #sleepUntil(time: number): Promise<void> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    await new Promise<void>((resolve) => {
      this.#nudge = resolve;
      timer = setTimeout(resolve, Math.max(time - Date.now(), 0));
    });
    clearTimeout(timer);
  }

  async #readAlarm(): Promise<void> {
    this.#armedFor = (await this.host.getAlarm()) ?? undefined;
  }

  #nextAlarm(): number {
    return this.#armedFor === undefined || this.#armedFor < Date.now() - OVERDUE ? Infinity : this.#armedFor;
  }

  /** Ensures that the alarm fires no later than `time`. */
  async #armBy(time: number): Promise<void> {
    if (time >= this.#nextAlarm()) return;
    this.#armedFor = time;
    try {
      await this.host.setAlarm(time);
    } catch (error) {
      this.#armedFor = undefined;
      throw error;
    }
  }

  #log(error: unknown): void {
    // The next version resumes the work that a reload has cut off.
    if (lifecycle.state === "ended") return;
    console.error(`${this.host.name}: ${this.config.redact(RouseError.from(error).message)}`);
  }
}
