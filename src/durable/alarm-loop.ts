import { RouseError } from "../lib/errors.ts";
import { MINUTE, SECOND } from "../lib/time.ts";
import type { ObjectHost } from "../platform/types.ts";
import { backoffMs } from "./retry.ts";

export interface Job {
  /** A lane runs one job at a time. */
  lane: string;
  due: number;
  /** The most outside requests that it can make. At least 1, which also bounds an alarm's CPU time. */
  requests: number;
  run(): Promise<void>;
}

/** The Free plan allows one alarm 50 outside requests and 15 minutes. */
const REQUESTS_PER_ALARM = 50;
const TIME_PER_ALARM = 10 * MINUTE;
/** An alarm that is this late has been lost. */
const OVERDUE = 30 * SECOND;

/** Runs an object's stored work from its one alarm, with the lanes side by side. */
export class Pump {
  /** The requests that each running lane may still make. */
  readonly #running = new Map<string, number>();
  /** Lanes whose job could not be recorded, because storage threw. */
  readonly #stalled = new Map<string, { failures: number; until: number }>();
  #armedFor: number | undefined;
  #inAlarm = false;
  #nudge: (() => void) | undefined;

  /** `nextJobs` gives the first job of each lane, and may leave out those that are running. */
  constructor(
    private readonly host: ObjectHost,
    private readonly nextJobs: () => Job[],
  ) {}

  /** Call after storing work. Sets the alarm only when that is needed, since each setting is billed. */
  async kick(): Promise<void> {
    if (this.#inAlarm) return this.#nudge?.();
    const now = Date.now();
    const armedFor = this.#armedFor === undefined || this.#armedFor < now - OVERDUE ? Infinity : this.#armedFor;
    if (armedFor <= now) return;
    const due = earliest(this.#idleJobs());
    if (due < armedFor) await this.#arm(Math.max(due, now));
  }

  isRunning(lane: string): boolean {
    return this.#running.has(lane);
  }

  /** Replaces an alarm that was lost, and writes nothing otherwise. */
  async recover(): Promise<void> {
    if (!this.#inAlarm && earliest(this.#idleJobs()) < Date.now() - OVERDUE) await this.kick();
  }

  async alarm(): Promise<void> {
    if (this.#inAlarm) return;
    this.#inAlarm = true;
    this.#armedFor = undefined;
    let next: number;
    try {
      await this.#work();
      next = this.#running.size > 0 ? Date.now() : earliest(this.#idleJobs());
    } catch (error) {
      console.error(`${this.host.name}: ${RouseError.from(error).message}`);
      next = Date.now() + MINUTE;
    }
    this.#inAlarm = false;
    // Never this alarm's own time, which a host may take for no change.
    if (next < Infinity) await this.#arm(Math.max(next, Date.now() + 1));
  }

  /** Works until nothing is due or this alarm is used up. Jobs that still run then carry on under the next. */
  async #work(): Promise<void> {
    const deadline = Date.now() + TIME_PER_ALARM;
    const reserved = (): number => [...this.#running.values()].reduce((sum, requests) => sum + requests, 0);
    let spent = reserved();
    while (Date.now() < deadline) {
      const later: Job[] = [];
      let crowded = false;
      for (const job of this.#idleJobs()) {
        if (job.due > Date.now()) later.push(job);
        else if (spent + job.requests > REQUESTS_PER_ALARM) crowded = true;
        else {
          spent += job.requests;
          this.#start(job);
        }
      }
      // A new alarm has a new allowance, so a slow job never holds up the others.
      if (this.#running.size === 0 || (crowded && spent > reserved())) return;
      await this.#sleepUntil(Math.min(earliest(later), deadline));
    }
  }

  #start({ lane, requests, run }: Job): void {
    this.#running.set(lane, requests);
    const stall = (error: unknown): void => {
      console.error(`${this.host.name}: ${RouseError.from(error).message}`);
      const failures = (this.#stalled.get(lane)?.failures ?? 0) + 1;
      this.#stalled.set(lane, { failures, until: Date.now() + backoffMs(failures) });
    };
    run()
      .then(() => this.#stalled.delete(lane), stall)
      .then(() => {
        this.#running.delete(lane);
        return this.kick();
      })
      .catch(stall);
  }

  #idleJobs(): Job[] {
    return this.nextJobs()
      .filter(({ lane }) => !this.isRunning(lane))
      .map((job) => ({ ...job, due: Math.max(job.due, this.#stalled.get(job.lane)?.until ?? 0) }));
  }

  async #sleepUntil(time: number): Promise<void> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    await new Promise<void>((resolve) => {
      this.#nudge = resolve;
      timer = setTimeout(resolve, Math.max(time - Date.now(), 0));
    });
    clearTimeout(timer);
  }

  async #arm(time: number): Promise<void> {
    this.#armedFor = time;
    try {
      await this.host.setAlarm(time);
    } catch (error) {
      this.#armedFor = undefined;
      throw error;
    }
  }
}

const earliest = (jobs: Job[]): number => Math.min(...jobs.map(({ due }) => due));
