import { foreign, own } from "../../lib/text.ts";
import { iso } from "../../lib/time.ts";
import { doubtAbout } from "../../lib/zone-names.ts";
import type { Admission, Arrival } from "../kind.ts";
import type { Job } from "./schema.ts";
import { jobSchema } from "./schema.ts";

export const cronAdmission: Admission<Job> = {
  name: "cron",
  list: { key: "cron", about: "Jobs that run on a schedule, or once.", schema: jobSchema },
  trust: "owner",
  // A turn on outside text has a list of skills, and what it wrote is trusted no more than what it read.
  defaultText: ({ message, by }) => ({ ...(by?.skills ? foreign : own)(message), warnings: [] }),
};

/** One run of a job. */
export function arrivalOf({ id, by, timezone }: Job, run: string, handling?: Arrival["handling"]): Arrival {
  const doubt = timezone && doubtAbout(timezone);
  const rights = by && { byAgent: true, skills: by.skills, accounts: by.accounts, approve: by.approve };
  return {
    id: run,
    timestamp: iso(Date.now()),
    scope: {},
    raw: { triggerType: "cron", jobId: id },
    handling: { ...handling, ...rights, warnings: doubt ? [`timezone: ${doubt}`] : [] },
  };
}
