import type { JsonObjectNode } from "@croct/json5-parser";
import { print } from "../output.ts";
import type { Draft } from "./draft.ts";

/** Earlier starter configs had these jobs, and no tools for them. */
const NEED_TOOLS = [
  "Good morning. Sum up today's weather, calendar and unread mail.",
  "Look at the CI runs of the last two hours, and tell me only if one failed.",
];

/** The enabled jobs that call the first agent. Briefings are left out, since they have something to read. */
function jobsOf(draft: Draft, first: JsonObjectNode): JsonObjectNode[] {
  const { id } = first.toJSON();
  return draft.entries("cron").filter((job) => {
    const { enabled = true, reminder, agent = id, include } = job.toJSON();
    return enabled && !reminder && agent === id && !include;
  });
}

const idsOf = (jobs: JsonObjectNode[]): string => jobs.map((job) => job.toJSON().id).join(", ");

/** Each run would be a paid apology. A job stays if the owner has enabled it, or has given the agent other skills. */
export function disableToollessJobs(draft: Draft, agent: JsonObjectNode, stockSkills: string[]): void {
  const { skills = [] } = agent.toJSON() as { skills?: string[] };
  if (skills.some((skill) => !stockSkills.includes(skill))) return;
  const jobs = jobsOf(draft, agent).filter(
    (job) => !job.has("enabled") && NEED_TOOLS.includes(String(job.toJSON().message)),
  );
  for (const job of jobs) job.set("enabled", false);
  if (jobs.length > 0)
    print(`These jobs need tools that the assistant lacks, so they are now disabled: ${idsOf(jobs)}.`);
}

/** The relay ran these for nothing. */
export function tellOfPaidJobs(draft: Draft, agent: JsonObjectNode): void {
  const jobs = jobsOf(draft, agent);
  if (jobs.length > 0) print(`These jobs now call the model at each run: ${idsOf(jobs)}.`);
}
