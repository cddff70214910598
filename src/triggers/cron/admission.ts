import { concat, foreign, type MarkedText, own } from "../../lib/text.ts";
import { iso } from "../../lib/time.ts";
import { doubtAbout } from "../../lib/zone-names.ts";
import { fencesJobs } from "../../types/exposure.ts";
import { MCP_MAKER } from "../../types/job.ts";
import type { Admission, Arrival } from "../kind.ts";
import type { Job } from "./schema.ts";
import { jobSchema } from "./schema.ts";

const MCP_REMINDER = "Reminder to pass on to your owner:\n";
const REMINDER = "Remind your owner of this, which you scheduled in a conversation that held outside text:\n";

export const cronAdmission: Admission<Job> = {
  name: "cron",
  list: { key: "cron", about: "Jobs that run on a schedule, or once.", schema: jobSchema },
  trust: "owner",
  defaultText: (job) => ({ ...textOf(job), warnings: [] }),
};

/** What a turn wrote is trusted no more than what it read. One on outside text has a list of skills. */
function textOf({ message, by }: Job): MarkedText {
  if (by?.agent === MCP_MAKER) return concat([own(MCP_REMINDER), foreign(message)]);
  if (by?.skills) return foreign(message);
  return fencesJobs(by?.exposure) ? concat([own(REMINDER), foreign(message)]) : own(message);
}

/** One run of a job. */
export function arrivalOf(
  { id, by, timezone, include, skills = [] }: Job,
  run: string,
  handling?: Arrival["handling"],
): Arrival {
  const doubt = timezone && doubtAbout(timezone);
  const rights = by && {
    byAgent: true,
    skills: by.skills,
    accounts: by.accounts,
    approve: by.approve,
    exposure: by.exposure,
  };
  return {
    id: run,
    timestamp: iso(Date.now()),
    scope: {},
    raw: { triggerType: "cron", jobId: id },
    handling: {
      ...handling,
      ...(include && { include, skills }),
      ...rights,
      warnings: doubt ? [`timezone: ${doubt}`] : [],
    },
  };
}
