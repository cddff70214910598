import { backoffMs, withTimeout } from "../../durable/retry.ts";
import { Store } from "../../durable/store.ts";
import { REPORTER_TABLES, Reporter } from "../../events/reporter.ts";
import { RouseError } from "../../lib/errors.ts";
import { clip } from "../../lib/text.ts";
import { iso, MINUTE, SECOND } from "../../lib/time.ts";
import type { ObjectHooks, ObjectHost } from "../../platform/types.ts";
import { dispatchInbound } from "../../session/dispatch.ts";
import type { App } from "../../types/app.ts";
import {
  type Entry,
  fieldsOf,
  type Job,
  type JobView,
  MAX_AGENT_JOBS,
  type Maker,
  readJob,
  sessionOf,
  timingOf,
  triggerOf,
  viewOf,
} from "./job.ts";
import { latestRun, refusePast, runsOf } from "./schedule.ts";
import { JOB_TABLES, JobTable } from "./table.ts";

/** A run this late still counts as on time, since a Cron Trigger is only accurate to about a minute. */
const GRACE = 90 * SECOND;
const DISPATCH_TIMEOUT = 10 * SECOND;
/** One invocation may make 1,000 calls to other objects on the Free plan. */
const RUNS_PER_PASS = 900;
/** Enough that a few slow sessions delay no other, and few enough that a burst leaves a local host responsive. */
const LANES = 16;

/** Keeps every job's next run, and hands due runs to their sessions on the minute's tick or on its own alarm. */
export class Scheduler implements ObjectHooks {
  readonly #host: ObjectHost;
  readonly #app: App;
  readonly #jobs: JobTable;
  readonly #reporter: Reporter;
  /** The table has changed since the alarm was set. Setting it is a billed write, which an idle tick avoids. */
  #alarmIsStale: boolean;
  #running: Promise<unknown> = Promise.resolve();

  constructor(host: ObjectHost, app: App) {
    const store = new Store(host.sql, [[...JOB_TABLES, ...REPORTER_TABLES]]);
    this.#host = host;
    this.#app = app;
    this.#jobs = new JobTable(store, app.config);
    this.#reporter = new Reporter(store, app, "cron");
    this.#alarmIsStale = this.#jobs.adoptFile();
    if (this.#alarmIsStale) this.#closeSettledProblems();
  }

  /** Tick and alarm often come together. They take turns, and the second finds nothing due. */
  tick(): Promise<void> {
    const run = this.#running.then(() => this.#runDue());
    this.#running = run.catch(() => {});
    return run;
  }

  async alarm(): Promise<void> {
    try {
      this.#alarmIsStale = true;
      await this.tick();
    } catch (error) {
      console.error(`The scheduler failed: ${this.#app.config.redact(RouseError.from(error).message)}`);
      await this.#host.setAlarm(Date.now() + MINUTE);
    }
  }

  async list(): Promise<JobView[]> {
    await this.#arm();
    return Promise.all(this.#jobs.all().map((entry) => viewOf(entry, this.#app.config)));
  }

  async add(input: unknown, by?: Maker): Promise<JobView> {
    const job = readJob(input, this.#app.config, by);
    const existing = this.#jobs.find(job.id);
    if (existing && by && isSame(existing.job, job)) return viewOf(existing, this.#app.config);
    if (existing) throw conflict("job_exists", `there is already a job "${job.id}"`, "choose another id, or remove it");
    if (by && this.#jobs.countByAgents() >= MAX_AGENT_JOBS) {
      throw conflict("too_many_jobs", `agents may keep at most ${MAX_AGENT_JOBS} jobs`, "remove one first");
    }
    refusePast(timingOf(job, this.#app.config));
    return this.#save(job);
  }

  /** `null` clears a field. */
  async update(id: string, patch: unknown, by?: Maker): Promise<JobView> {
    const { job, inFile } = this.#find(id, by);
    const changes = fieldsOf(patch);
    const { enabled, ...others } = changes;
    if (typeof enabled === "boolean" && Object.keys(others).length === 0) return this.#save({ ...job, enabled });
    if (inFile) throw conflict("job_in_config", `only "enabled" (true or false) can be set on "${id}"`, EDIT_THE_FILE);
    if ((changes.id ?? id) !== id) throw conflict("job_id_fixed", "a job's id cannot change", "add a new job");

    const { by: maker, replyTo, ...fields } = job;
    const retimed = "schedule" in changes || "at" in changes;
    const merged = { ...fields, ...(retimed && { schedule: null, at: null }), ...changes };
    const given = Object.fromEntries(Object.entries(merged).filter(([, value]) => value !== null));
    const changed = readJob(given, this.#app.config, by);
    if (retimed || "timezone" in changes) refusePast(timingOf(changed, this.#app.config));
    return this.#save({ by: maker, ...changed, replyTo: "replyTo" in changes ? changed.replyTo : replyTo });
  }

  async remove(id: string, by?: Maker): Promise<JobView> {
    const entry = this.#find(id, by);
    if (entry.inFile) {
      throw conflict(
        "job_in_config",
        `"${id}" is in the config file`,
        `${EDIT_THE_FILE}, or: rouse cron disable ${id}`,
      );
    }
    this.#jobs.remove(id);
    await this.#changed();
    return viewOf({ ...entry, nextRun: null }, this.#app.config);
  }

  /** Runs a job now, also a disabled one, and leaves its schedule alone. */
  async trigger(id: string): Promise<{ id: string; sessionId: string }> {
    const { job } = this.#find(id);
    const [messageId] = await Promise.all([this.#dispatch(job, `manual:${crypto.randomUUID()}`), this.#arm()]);
    return { id: messageId, sessionId: sessionOf(job) };
  }

  async #runDue(): Promise<void> {
    const now = Date.now();
    const due = this.#jobs.due(RUNS_PER_PASS);
    const reportIsDue = (): boolean => (this.#reporter.due() ?? Number.POSITIVE_INFINITY) <= Date.now();
    if (due.length > 0 || reportIsDue()) {
      const waiting = due.values();
      const lane = async (): Promise<void> => {
        for (const entry of waiting) await this.#run(entry, now);
      };
      await Promise.all(Array.from({ length: LANES }, lane));
      if (reportIsDue()) await this.#reporter.flush();
      this.#alarmIsStale = true;
    }
    await this.#arm();
  }

  /** The run is stored in its session before the job moves on. A crash in between repeats an id, which is dropped. */
  async #run({ job, nextRun, failures, lastMessage }: Entry, now: number): Promise<void> {
    // A command may change the job while it waits for a lane, or for its session.
    const isCurrent = (): boolean => this.#jobs.find(job.id)?.nextRun === nextRun;
    if (!isCurrent()) return;
    try {
      const next = runsOf(timingOf(job, this.#app.config));
      const time = latestRun(next, nextRun ?? now, now);
      const skip = job.missed === "skip" && failures === 0 && now - time > GRACE;
      const messageId = skip ? undefined : await this.#dispatch(job, String(time), lastMessage);
      if (!isCurrent()) return;
      if (job.by && job.at) this.#jobs.remove(job.id);
      else this.#jobs.advance(job.id, next(now), messageId);
      if (failures > 0) this.#reporter.close(triggerOf(job.id));
    } catch (thrown) {
      if (!isCurrent()) return;
      const error = RouseError.from(thrown);
      const cause = `its session did not take the run: ${error.message}`;
      this.#jobs.postpone(job.id, Date.now() + backoffMs(failures + 1, error));
      this.#reporter.open({ subject: triggerOf(job.id), kind: "unavailable", code: error.code, cause });
    }
  }

  async #dispatch(job: Job, run: string, replaces?: string): Promise<string> {
    const trigger = triggerOf(job.id);
    const message = {
      id: `${trigger}:${run}`,
      channel: "internal:cron",
      peerId: "system",
      chatId: sessionOf(job),
      text: job.message,
      timestamp: iso(Date.now()),
      raw: { triggerType: "cron", jobId: job.id },
    };
    const { agent, replyTo, by } = job;
    const handling = { trigger, agent, replyTo, replaces, ...(by && { byAgent: true, skills: by.skills }) };
    await withTimeout(DISPATCH_TIMEOUT, () => dispatchInbound(this.#app, message, handling, { edgeCache: false }));
    return message.id;
  }

  #find(id: string, by?: Maker): Entry {
    const entry = this.#jobs.find(id);
    if (!entry) {
      throw new RouseError("unknown_job", `there is no job "${clip(id, 80)}"`, { status: 404, fix: "rouse cron list" });
    }
    if (by && entry.job.by?.agent !== by.agent) {
      throw new RouseError("not_own_job", `an agent can only change its own jobs, and "${id}" is not one`, {
        status: 403,
      });
    }
    return entry;
  }

  async #save(job: Job): Promise<JobView> {
    this.#jobs.save(job);
    const entry = this.#find(job.id);
    await this.#changed();
    return viewOf(entry, this.#app.config);
  }

  #changed(): Promise<void> {
    this.#closeSettledProblems();
    this.#alarmIsStale = true;
    return this.#arm();
  }

  /** A job that no longer owes its refused run is no longer a problem. */
  #closeSettledProblems(): void {
    const isSettled = (subject: string): boolean => !this.#jobs.find(subject.slice(triggerOf("").length))?.failures;
    this.#reporter.closeAll(isSettled, { isMended: false });
  }

  async #arm(): Promise<void> {
    if (!this.#alarmIsStale) return;
    const times = [this.#jobs.nextDue(), this.#reporter.due()].filter((time) => time !== undefined);
    if (times.length > 0) await this.#host.setAlarm(Math.max(Math.min(...times), Date.now()));
    this.#alarmIsStale = false;
  }
}

const EDIT_THE_FILE = "edit the job in openclaw.json";

const conflict = (code: string, cause: string, fix: string): RouseError =>
  new RouseError(code, cause, { status: 409, fix });

const isSame = (one: Job, other: Job): boolean =>
  (["agent", "schedule", "at", "timezone", "message"] as const).every((field) => one[field] === other[field]) &&
  one.by !== undefined;
