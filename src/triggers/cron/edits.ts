// Validates a job from the API or an agent like one in the file, and returns the job to store.

import { validate } from "../../config/issues.ts";
import { RouseError } from "../../lib/errors.ts";
import { MINUTE } from "../../lib/time.ts";
import { doubtAbout } from "../../lib/zone-names.ts";
import { unknownSkillIn } from "../../skills/index.ts";
import type { App } from "../../types/app.ts";
import { mistakeIn } from "../../types/destination.ts";
import type { JobEditor } from "../../types/job.ts";
import { parseCrontab } from "./crontab.ts";
import { mistakeInInclude } from "./include.ts";
import { type JobState, timingOf } from "./job.ts";
import { refusePast } from "./schedule.ts";
import { type Job, jobSchema } from "./schema.ts";

const MIN_AGENT_GAP = 5 * MINUTE;

export const EDIT_THE_FILE = "edit the job in openclaw.json";

export const conflict = (code: string, cause: string, fix: string): RouseError =>
  new RouseError(code, cause, { status: 409, fix });

const invalid = (cause: string): RouseError => new RouseError("invalid_job", cause, { status: 400 });

export function newJob(app: App, input: unknown, by?: JobEditor): Job {
  const { agent, replyTo, ...fields } = fieldsOf(input);
  // An agent does not choose the destination. It is the place where the agent was asked.
  const place = { agent, replyTo } as Pick<Job, "agent" | "replyTo">;
  const job = by ? madeBy({ ...readJob(app, fields, by), ...place }, by) : readJob(app, input);
  refuseMisleadingZone(job);
  refuseUnknownTriggers(job, app);
  refusePast(timingOf(job, app.config));
  return job;
}

export function changedJob(app: App, { job, inFile }: JobState, patch: unknown, by?: JobEditor): Job {
  const changes = fieldsOf(patch);
  const { enabled, ...others } = changes;
  if (!by && typeof enabled === "boolean" && Object.keys(others).length === 0) return { ...job, enabled };
  if (inFile)
    throw conflict("job_in_config", `only "enabled" (true or false) can be set on "${job.id}"`, EDIT_THE_FILE);
  if ((changes.id ?? job.id) !== job.id) throw conflict("job_id_fixed", "a job's id cannot change", "add a new job");

  // An unchanged destination is not validated again, so an agent's job survives a rename.
  const { by: maker, agent, replyTo, ...fields } = job;
  const retimed = "schedule" in changes || "at" in changes;
  const merged = { ...fields, ...(retimed && { schedule: null, at: null }), ...changes };
  const read = readJob(app, Object.fromEntries(Object.entries(merged).filter(([, value]) => value !== null)), by);
  const changed: Job = {
    ...read,
    agent: "agent" in changes ? read.agent : agent,
    replyTo: "replyTo" in changes ? read.replyTo : replyTo,
    by: maker,
  };
  if ("include" in changes) refuseUnknownTriggers(changed, app);
  if (changed.timezone !== job.timezone) refuseMisleadingZone(changed);
  if (retimed || "timezone" in changes) refusePast(timingOf(changed, app.config));
  if (!maker) return changed;
  if (changed.include || changed.skills) {
    throw invalid(`an agent's job cannot have "${changed.include ? "include" : "skills"}"`);
  }
  if (by) {
    // Rescheduling a reminder does not change who wrote it.
    return job.reminder && changed.message === job.message ? changed : madeBy(changed, by);
  }
  // When the owner turns a reminder into a full job, it becomes trusted. It keeps the original turn's limits.
  return job.reminder && !changed.reminder
    ? { ...changed, by: { ...maker, trigger: "owner", isFenced: false } }
    : changed;
}

/** A full job must come from a clean turn, or be approved. Reminders never go through approval. */
function madeBy(job: Job, { trust, ...maker }: JobEditor): Job {
  const reminder = job.reminder || trust === "untrusted";
  return { ...job, reminder, by: { ...maker, isFenced: reminder && trust !== "clean" } };
}

function fieldsOf(input: unknown): Record<string, unknown> {
  if (typeof input !== "object" || input === null || Array.isArray(input)) throw invalid("expected a JSON object");
  return { ...input };
}

function readJob({ config }: App, input: unknown, by?: JobEditor): Job {
  const job = validate(jobSchema, input);
  if (by && job.schedule && parseCrontab(job.schedule).shortestGap() < MIN_AGENT_GAP) {
    throw invalid(`an agent's job needs at least ${MIN_AGENT_GAP / MINUTE} minutes between runs`);
  }
  const mistake = mistakeIn(config, job) ?? unknownSkillIn(config, job.skills ?? []);
  if (mistake) throw invalid(mistake);
  return job;
}

function refuseUnknownTriggers(job: Job, { config, triggerKinds }: App): void {
  const mistake = mistakeInInclude(job, config, triggerKinds);
  if (mistake) throw invalid(`include: ${mistake}`);
}

/** Existing jobs keep such a zone, and get a warning instead. */
function refuseMisleadingZone({ timezone }: Job): void {
  const doubt = timezone && doubtAbout(timezone);
  if (doubt) throw invalid(`timezone: ${doubt}`);
}
