import { validate } from "../../config/issues.ts";
import type { Config } from "../../config/load.ts";
import { RouseError } from "../../lib/errors.ts";
import { iso, MINUTE } from "../../lib/time.ts";
import { doubtAbout } from "../../lib/zone-names.ts";
import { unknownSkillIn } from "../../skills/index.ts";
import type { App } from "../../types/app.ts";
import { mistakeIn } from "../../types/destination.ts";
import { greatest } from "../../types/exposure.ts";
import type { JobView, Maker } from "../../types/job.ts";
import { MCP_MAKER } from "../../types/job.ts";
import { triggerKey } from "../../types/trigger.ts";
import { cronAdmission } from "./admission.ts";
import { parseCrontab } from "./crontab.ts";
import { inWords } from "./describe.ts";
import { mistakeInInclude } from "./include.ts";
import type { Timing } from "./schedule.ts";
import type { Job } from "./schema.ts";
import { jobSchema } from "./schema.ts";

const MIN_AGENT_GAP = 5 * MINUTE;

/** A job and how far it has got. */
export interface JobState {
  job: Job;
  inFile: boolean;
  isEnabledInFile: boolean;
  addedAt: number | null;
  /** Only of a one-time job. */
  hasRun: boolean;
  nextRun: number | null;
  /** How often in a row its session has refused the run. */
  failures: number;
  lastMessage?: string;
}

export const triggerOf = (id: string): string => triggerKey(cronAdmission, { id });
export const sessionOf = (job: Job): string => job.sessionId ?? triggerOf(job.id);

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
    missed: job.missed,
    include: job.include ?? null,
    skills: job.skills ?? null,
    sessionId: sessionOf(job),
    agent: job.agent ?? null,
    replyTo: job.replyTo ?? null,
    source: inFile ? "config" : job.by ? "agent" : "api",
    addedAt: addedAt === null ? null : iso(addedAt),
    isFinished: hasRun,
    warning: doubtAbout(timing.timezone),
  };
}

const invalid = (cause: string): RouseError => new RouseError("invalid_job", cause, { status: 400 });

export function fieldsOf(input: unknown): Record<string, unknown> {
  if (typeof input !== "object" || input === null || Array.isArray(input)) throw invalid("expected a JSON object");
  return { ...input };
}

/** An agent answers its own jobs. Those from `/mcp` go to the agent of their session. */
const agentFor = ({ agent }: Maker): string | undefined => (agent === MCP_MAKER ? undefined : agent);

/** A job from the API or from an agent, checked as one in the file would be. */
export function readJob(input: unknown, config: Config, by?: Maker): Job {
  const { replyTo, ...fields } = fieldsOf(input);
  // An agent's `replyTo` is not typed by anyone: it is the place where the agent was asked.
  const job: Job = by
    ? { ...validate(jobSchema, fields), agent: agentFor(by), replyTo: replyTo as Job["replyTo"], by }
    : validate(jobSchema, input);
  if (by && job.schedule && parseCrontab(job.schedule).shortestGap() < MIN_AGENT_GAP) {
    throw invalid(`an agent's job needs at least ${MIN_AGENT_GAP / MINUTE} minutes between runs`);
  }
  const mistake = mistakeIn(config, job) ?? unknownSkillIn(config, job.skills ?? []);
  if (mistake) throw invalid(mistake);
  return job;
}

export function refuseUnknownTriggers(job: Job, { config, triggerKinds }: App): void {
  const mistake = mistakeInInclude(job, config, triggerKinds);
  if (mistake) throw invalid(`include: ${mistake}`);
}

/** Its rights are those of the turn that made it. */
export function refuseWiderRights({ by, include, skills }: Job): void {
  if (by && (include || skills)) throw invalid(`an agent's job cannot have "${include ? "include" : "skills"}"`);
}

/** A job that is there already keeps its zone, and gets a warning. */
export function refuseMisleadingZone({ timezone }: Job): void {
  const doubt = timezone && doubtAbout(timezone);
  if (doubt) throw invalid(`timezone: ${doubt}`);
}

/** A job that two turns have had a hand in has only the rights that both had. */
export function narrower(earlier: Maker | undefined, later: Maker): Maker {
  const both = (one?: string[], other?: string[]): string[] | undefined =>
    one && other ? one.filter((id) => other.includes(id)) : (one ?? other);
  return {
    ...later,
    skills: both(earlier?.skills, later.skills),
    accounts: both(earlier?.accounts, later.accounts),
    exposure: greatest(earlier?.exposure, later.exposure),
    approve: [...new Set([earlier?.approve ?? [], later.approve ?? []].flat())],
  };
}
