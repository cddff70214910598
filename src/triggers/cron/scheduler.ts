import { AlarmLoop } from "../../durable/alarm-loop.ts";
import { Backup, queuePart, tablePart } from "../../durable/backup.ts";
import { announceChange, Reporter } from "../../events/reporter.ts";
import { RouseError } from "../../lib/errors.ts";
import { clip } from "../../lib/text.ts";
import { Store } from "../../platform/store.ts";
import type { ObjectHooks, ObjectHost } from "../../platform/types.ts";
import type { App } from "../../types/app.ts";
import type { DumpPage } from "../../types/backup.ts";
import type { JobView, Maker } from "../../types/job.ts";
import { MAX_AGENT_JOBS } from "../../types/job.ts";
import type { SchedulerObject } from "../../types/objects.ts";
import { replacesJob } from "./backup.ts";
import type { JobState } from "./job.ts";
import {
  fieldsOf,
  narrower,
  readJob,
  refuseMisleadingZone,
  refuseUnknownTriggers,
  refuseWiderRights,
  timingOf,
  viewOf,
} from "./job.ts";
import { SCHEDULER_MIGRATIONS } from "./migrations.ts";
import { Revisions } from "./revisions.ts";
import { Runs } from "./runs.ts";
import { refusePast } from "./schedule.ts";
import type { Job } from "./schema.ts";
import { JobTable } from "./table.ts";

/** Keeps every job and its next run. The minute's tick and its own alarm both start runs: either is enough. */
export class Scheduler implements SchedulerObject, ObjectHooks {
  readonly #app: App;
  readonly #jobs: JobTable;
  readonly #runs: Runs;
  readonly #revisions: Revisions;
  readonly #loop: AlarmLoop;
  readonly #backup: Backup;

  constructor(host: ObjectHost, app: App) {
    const store = new Store(host.sql, SCHEDULER_MIGRATIONS);
    const reporter = new Reporter(store, app, "cron");
    this.#app = app;
    const revisions = new Revisions(app, store);
    this.#revisions = revisions;
    this.#backup = new Backup(app.config, store, {
      job: tablePart(store, "jobs", { order: ["id"], isNewer: replacesJob }),
      revision: queuePart(store, "revisions"),
    });
    this.#jobs = new JobTable(store, app.config, revisions);
    this.#runs = new Runs(app, this.#jobs, reporter, revisions);
    this.#loop = new AlarmLoop(host, app.config, () => [...revisions.work(), this.#runs.work(), reporter.work()]);
    if (this.#jobs.adoptFile()) this.#runs.closeSettledProblems();
  }

  tick(): Promise<void> {
    return this.#loop.runDue();
  }

  alarm(): Promise<void> {
    return this.#loop.alarm();
  }

  async list(): Promise<JobView[]> {
    // A deploy may have brought jobs since the last tick.
    await this.#loop.recover();
    return Promise.all(this.#jobs.all().map((state) => viewOf(state, this.#app.config)));
  }

  async add(input: unknown, by?: Maker): Promise<JobView> {
    const job = readJob(input, this.#app.config, by);
    const existing = this.#jobs.find(job.id);
    if (existing && by && isSame(existing.job, job)) return viewOf(existing, this.#app.config);
    if (existing) throw conflict("job_exists", `there is already a job "${job.id}"`, "choose another id, or remove it");
    if (by && this.#jobs.countByAgents() >= MAX_AGENT_JOBS) {
      throw conflict("too_many_jobs", `agents may keep at most ${MAX_AGENT_JOBS} jobs`, "remove one first");
    }
    refuseMisleadingZone(job);
    refuseUnknownTriggers(job, this.#app);
    refusePast(timingOf(job, this.#app.config));
    return this.#save(job);
  }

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
    if ("include" in changes) refuseUnknownTriggers(changed, this.#app);
    if (changed.timezone !== job.timezone) refuseMisleadingZone(changed);
    if (retimed || "timezone" in changes) refusePast(timingOf(changed, this.#app.config));
    const kept = { by: by ? narrower(maker, by) : maker, replyTo: "replyTo" in changes ? changed.replyTo : replyTo };
    return this.#save({ ...changed, ...kept });
  }

  async remove(id: string, by?: Maker): Promise<JobView> {
    const state = this.#find(id, by);
    if (state.inFile) {
      throw conflict(
        "job_in_config",
        `"${id}" is in the config file`,
        `${EDIT_THE_FILE}, or: rouse cron disable ${id}`,
      );
    }
    this.#jobs.remove(id);
    await this.#changed();
    return viewOf({ ...state, nextRun: null }, this.#app.config);
  }

  async trigger(id: string, runId: string = crypto.randomUUID()): Promise<{ id: string; sessionId: string }> {
    const [run] = await Promise.all([this.#runs.start(this.#find(id).job, `manual:${runId}`), this.#loop.recover()]);
    return run;
  }

  dump(cursor?: string): DumpPage {
    return this.#backup.dump(cursor);
  }

  async restore(records: string): Promise<number> {
    const changed = this.#backup.restore(records);
    // The other host's file may have had other jobs.
    this.#jobs.adoptFile({ isForced: true });
    await Promise.all([changed, this.#changed()]);
    return changed;
  }

  #find(id: string, by?: Maker): JobState {
    const state = this.#jobs.find(id);
    if (!state) {
      throw new RouseError("unknown_job", `there is no job "${clip(id, 80)}"`, { status: 404, fix: "rouse cron list" });
    }
    if (by && state.job.by?.agent !== by.agent) {
      throw new RouseError("not_own_job", `an agent can only change its own jobs, and "${id}" is not one`, {
        status: 403,
      });
    }
    return state;
  }

  async #save(job: Job): Promise<JobView> {
    refuseWiderRights(job);
    this.#jobs.save(job);
    const state = this.#find(job.id);
    await this.#changed();
    return viewOf(state, this.#app.config);
  }

  #changed(): Promise<void> {
    this.#runs.closeSettledProblems();
    announceChange(this.#app, "cron");
    // A command that withdraws a run answers only once the run's session knows.
    return this.#revisions.work().length > 0 ? this.#loop.runDue() : this.#loop.recover();
  }
}

const EDIT_THE_FILE = "edit the job in openclaw.json";

const conflict = (code: string, cause: string, fix: string): RouseError =>
  new RouseError(code, cause, { status: 409, fix });

const isSame = (one: Job, other: Job): boolean =>
  (["agent", "schedule", "at", "timezone", "message"] as const).every((field) => one[field] === other[field]) &&
  one.by !== undefined;
