import { AlarmLoop } from "../../durable/alarm-loop.ts";
import { Backup, queuePart, type Row, tablePart } from "../../durable/backup.ts";
import { Outbox } from "../../durable/outbox.ts";
import { announceChange, Reporter } from "../../events/reporter.ts";
import { RouseError } from "../../lib/errors.ts";
import { clip } from "../../lib/text.ts";
import { Store } from "../../platform/store.ts";
import type { ObjectHooks, ObjectHost } from "../../platform/types.ts";
import { requireRightToChange } from "../../skills/trust.ts";
import type { App } from "../../types/app.ts";
import type { DumpPage } from "../../types/backup.ts";
import type { JobEditor, JobPreview, JobView } from "../../types/job.ts";
import { MAX_AGENT_JOBS } from "../../types/job.ts";
import type { SchedulerObject } from "../../types/objects.ts";
import { replacesJob } from "./backup.ts";
import { changedJob, conflict, EDIT_THE_FILE, newJob } from "./edits.ts";
import { type JobState, previewOf, viewOf } from "./job.ts";
import { schedulerMigrations } from "./migrations.ts";
import { Runs } from "./runs.ts";
import type { Job } from "./schema.ts";
import { laneOf, type SessionCall } from "./session-call.ts";
import { JobTable } from "./table.ts";
import { type QueueRow, upgradeJob, upgradeRevision } from "./upgrade.ts";

/** Keeps every job and its next run. The minute's tick and its own alarm both start runs: either is enough. */
export class Scheduler implements SchedulerObject, ObjectHooks {
  readonly #app: App;
  readonly #jobs: JobTable;
  readonly #runs: Runs;
  readonly #outbox: Outbox<SessionCall>;
  readonly #loop: AlarmLoop;
  readonly #backup: Backup;

  constructor(host: ObjectHost, app: App) {
    const store = new Store(host.sql, schedulerMigrations(app.config));
    const reporter = new Reporter(store, app, "cron");
    this.#app = app;
    this.#outbox = new Outbox(app.config, store, "errands", {
      send: ({ session, revision }) =>
        revision ? app.object("session", session).revise(revision) : app.object("session", session).report(),
    });
    const jobs = tablePart(store, "jobs", { order: ["id"], isNewer: replacesJob });
    const calls = queuePart(store, "errands");
    this.#backup = new Backup(app.config, store, {
      job: { ...jobs, take: (row: Row) => jobs.take(upgradeJob(row, app.config)) },
      errand: calls,
      // Only a version 1 export has these.
      revision: { next: () => undefined, take: (row: QueueRow) => calls.take(upgradeRevision(row)) },
    });
    this.#jobs = new JobTable(store, app.config, this.#outbox);
    this.#runs = new Runs(app, this.#jobs, reporter);
    this.#loop = new AlarmLoop(host, app.config, () => [...this.#outbox.sending(), this.#runs.work(), reporter.work()]);
    if (this.#jobs.adoptFile()) this.#runs.closeSettledProblems();
  }

  tick(): Promise<void> {
    return this.#loop.runDue();
  }

  alarm(): Promise<void> {
    return this.#loop.alarm();
  }

  async followUp(session: string): Promise<void> {
    this.#outbox.push(laneOf(session), { session });
    await this.#loop.recover();
  }

  async list(): Promise<JobView[]> {
    // A deploy may have brought jobs since the last tick.
    await this.#loop.recover();
    return Promise.all(this.#jobs.all().map((state) => viewOf(state, this.#app.config)));
  }

  async addJob(input: unknown, by?: JobEditor): Promise<JobView> {
    const job = newJob(this.#app, input, by);
    const existing = this.#jobs.find(job.id);
    if (existing && by && isSame(existing.job, job)) return viewOf(existing, this.#app.config);
    if (existing) throw conflict("job_exists", `there is already a job "${job.id}"`, "choose another id, or remove it");
    if (by && this.#jobs.countByAgents() >= MAX_AGENT_JOBS) {
      throw conflict("too_many_jobs", `agents may keep at most ${MAX_AGENT_JOBS} jobs`, "remove one first");
    }
    return this.#save(job);
  }

  async updateJob(id: string, patch: unknown, by?: JobEditor): Promise<JobView> {
    return this.#save(changedJob(this.#app, this.#find(id, by), patch, by));
  }

  /** The id is not checked, since an earlier call of the same step may remove the job that has it. */
  previewAdd(input: unknown, by: JobEditor): Promise<JobPreview> {
    return previewOf(newJob(this.#app, input, by), this.#app.config);
  }

  previewUpdate(id: string, patch: unknown, by: JobEditor): Promise<JobPreview> {
    return previewOf(changedJob(this.#app, this.#find(id, by), patch, by), this.#app.config);
  }

  previewRemove(id: string, by: JobEditor): JobPreview {
    return { reminder: this.#find(id, by).job.reminder ?? false };
  }

  async removeJob(id: string, by?: JobEditor): Promise<JobView> {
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

  async trigger(id: string, runId: string): Promise<{ id: string; sessionId: string }> {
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

  #find(id: string, by?: JobEditor): JobState {
    const state = this.#jobs.find(id);
    if (!state) {
      throw new RouseError("unknown_job", `there is no job "${clip(id, 80)}"`, { status: 404, fix: "rouse cron list" });
    }
    if (!by) return state;
    if (!state.job.by) {
      const cause = `an agent can change only the jobs that agents made, and "${id}" is not one`;
      throw new RouseError("not_own_job", cause, { status: 403 });
    }
    requireRightToChange(by, state.job.by.trigger, "job");
    return state;
  }

  async #save(job: Job): Promise<JobView> {
    this.#jobs.save(job);
    const state = this.#find(job.id);
    await this.#changed();
    return viewOf(state, this.#app.config);
  }

  #changed(): Promise<void> {
    this.#runs.closeSettledProblems();
    announceChange(this.#app, "cron");
    // A command that withdraws a run answers only once the run's session knows.
    return this.#outbox.sending().length > 0 ? this.#loop.runDue() : this.#loop.recover();
  }
}

const isSame = (one: Job, other: Job): boolean =>
  (["sessionId", "schedule", "at", "timezone", "message", "reminder"] as const).every(
    (field) => one[field] === other[field],
  ) && one.by?.trigger === other.by?.trigger;
