import type { Config } from "../../config/load.ts";
import { iso } from "../../lib/time.ts";
import { doubtAbout } from "../../lib/zone-names.ts";
import type { JobPreview, JobView } from "../../types/job.ts";
import { triggerKey } from "../../types/trigger.ts";
import { cronAdmission } from "./admission.ts";
import { inWords } from "./describe.ts";
import type { Timing } from "./schedule.ts";
import type { Job } from "./schema.ts";

/** A job and how far it has got. */
export interface JobState {
  job: Job;
  inFile: boolean;
  isEnabledInFile: boolean;
  addedAt: number | null;
  /** Set only for a one-time job. */
  hasRun: boolean;
  nextRun: number | null;
  /** How often in a row its session has refused the run. */
  failures: number;
  lastMessage?: string;
}

export interface RunRef {
  sessionId: string;
  id: string;
}

export const triggerOf = (id: string): string => triggerKey(cronAdmission, { id });
/** The id of the job that has this trigger key, if it is a job's. */
export const jobIdIn = (trigger: string): string | undefined =>
  trigger.startsWith(triggerOf("")) ? trigger.slice(triggerOf("").length) : undefined;
export const sessionOf = (job: Job): string => job.sessionId ?? triggerOf(job.id);

/** Returns `undefined` if the job has all of its agent's skills. */
export function skillsOf({ reminder, by, skills, include }: Job): string[] | undefined {
  if (reminder) return [];
  return by?.skills ?? skills ?? (include ? [] : undefined);
}

export const timingOf = ({ schedule, at, timezone }: Job, config: Config): Timing => ({
  schedule,
  at,
  timezone: timezone ?? config.timezone,
});

export async function viewOf({ job, inFile, addedAt, hasRun, nextRun }: JobState, config: Config): Promise<JobView> {
  const timing = timingOf(job, config);
  return {
    id: job.id,
    name: job.name ?? job.id,
    schedule: job.schedule ?? null,
    at: job.at ?? null,
    timezone: timing.timezone,
    enabled: job.enabled,
    nextRun: nextRun === null ? null : iso(nextRun),
    description: await inWords(timing),
    message: job.message,
    reminder: job.reminder ?? false,
    isFenced: job.by?.isFenced ?? false,
    history: job.history ?? null,
    missed: job.missed,
    include: job.include ?? null,
    skills: job.skills ?? null,
    sessionId: sessionOf(job),
    agent: job.agent ?? null,
    replyTo: job.replyTo ?? null,
    source: inFile ? "config" : job.by ? "agent" : "api",
    madeBy: job.by?.trigger ?? null,
    addedAt: addedAt === null ? null : iso(addedAt),
    isFinished: hasRun,
    warning: doubtAbout(timing.timezone),
  };
}

export const previewOf = async (job: Job, config: Config): Promise<JobPreview> => ({
  reminder: job.reminder ?? false,
  when: await inWords(timingOf(job, config)),
});
