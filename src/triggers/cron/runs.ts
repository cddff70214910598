import type { Work } from "../../durable/alarm-loop.ts";
import { backoffMs } from "../../durable/retry.ts";
import type { Reporter } from "../../events/reporter.ts";
import { RouseError } from "../../lib/errors.ts";
import { SECOND } from "../../lib/time.ts";
import { withTimeout } from "../../lib/timeout.ts";
import type { App } from "../../types/app.ts";
import { admit } from "../admit.ts";
import type { Arrival } from "../kind.ts";
import { arrivalOf, cronAdmission } from "./admission.ts";
import type { JobState, RunRef } from "./job.ts";
import { jobIdIn, sessionOf, timingOf, triggerOf } from "./job.ts";
import { latestRun, runsOf } from "./schedule.ts";
import type { Job } from "./schema.ts";
import type { JobTable } from "./table.ts";

/** A run this late still counts as on time, since a Cron Trigger is only accurate to about a minute. */
const GRACE = 90 * SECOND;
const ADMIT_TIMEOUT = 10 * SECOND;
/** One invocation may make 1,000 calls to other objects on the Free plan. */
const RUNS_PER_BATCH = 900;
/** Enough that a few slow sessions delay no other, and few enough that a burst leaves a local host responsive. */
const RUNS_AT_ONCE = 16;

/** Hands the runs that are due to their sessions. */
export class Runs {
  constructor(
    private readonly app: App,
    private readonly jobs: JobTable,
    private readonly reporter: Reporter,
  ) {}

  work(): Work | undefined {
    const due = this.jobs.nextDue();
    return due === undefined ? undefined : { lane: "runs", due, calls: RUNS_PER_BATCH, run: () => this.#runBatch() };
  }

  async start(job: Job, run: string, handling?: Arrival["handling"]): Promise<RunRef> {
    const arrival = arrivalOf(job, run, { ...handling, ...this.jobs.rightsOf(job) });
    await withTimeout(ADMIT_TIMEOUT, () => admit(this.app, cronAdmission, job, arrival));
    return { id: `${triggerOf(job.id)}:${run}`, sessionId: sessionOf(job) };
  }

  /** Closes the problems of jobs that no longer have a refused run to retry. */
  closeSettledProblems(): void {
    const isSettled = (subject: string): boolean => !this.jobs.find(jobIdIn(subject) ?? "")?.failures;
    this.reporter.closeAll(isSettled, { recovered: false });
  }

  async #runBatch(): Promise<void> {
    const now = Date.now();
    const waiting = this.jobs.due(RUNS_PER_BATCH).values();
    const runEach = async (): Promise<void> => {
      for (const state of waiting) await this.#run(state, now);
    };
    await Promise.all(Array.from({ length: RUNS_AT_ONCE }, runEach));
  }

  /** The run is stored in its session before the job moves on. A crash in between repeats an id, which is dropped. */
  async #run({ job: { id }, nextRun }: JobState, now: number): Promise<void> {
    // The owner may change the job while the run waits for its place in the batch, or for its session.
    const isCurrent = (): boolean => this.jobs.find(id)?.nextRun === nextRun;
    const state = this.jobs.find(id);
    if (state?.nextRun !== nextRun) return;
    const { job, isEnabledInFile, failures, lastMessage } = state;
    try {
      const next = runsOf(timingOf(job, this.app.config));
      const time = latestRun(next, nextRun ?? now, now);
      const skip = job.missed === "skip" && failures === 0 && now - time > GRACE;
      // This lets the session notice that a deploy removed the job, even before the scheduler wakes.
      const handling = { replaces: lastMessage, skipIfDisabled: isEnabledInFile && !job.at };
      const run = skip ? undefined : await this.start(job, String(time), handling);
      const repeating = job.at ? undefined : run;
      if (run) this.jobs.catchUp(job, repeating);
      if (!isCurrent()) return;
      if (job.by && job.at) this.jobs.drop(job.id);
      else if (job.at && run) this.jobs.finish(job.id);
      else this.jobs.advance(job.id, next(now), repeating);
      if (failures > 0) this.reporter.close(triggerOf(job.id));
    } catch (thrown) {
      if (!isCurrent()) return;
      const error = RouseError.from(thrown);
      const cause = `its session did not take the run: ${error.message}`;
      this.jobs.postpone(job.id, Date.now() + backoffMs(failures + 1, error));
      this.reporter.open({ subject: triggerOf(job.id), kind: "unavailable", code: error.code, cause });
    }
  }
}
