import { own } from "../../lib/text.ts";
import { iso } from "../../lib/time.ts";
import type { Admission, Arrival } from "../kind.ts";
import type { Job } from "./schema.ts";
import { jobSchema } from "./schema.ts";

export const cronAdmission: Admission<Job> = {
  name: "cron",
  list: { key: "cron", about: "Jobs that run on a schedule, or once.", schema: jobSchema },
  trust: "owner",
  defaultText: ({ message }) => ({ ...own(message), warnings: [] }),
};

/** One run of a job. `replaces` is the message of its last run. */
export const arrivalOf = ({ id: jobId, by }: Job, run: string, replaces?: string): Arrival => ({
  id: run,
  timestamp: iso(Date.now()),
  scope: {},
  raw: { triggerType: "cron", jobId },
  handling: { replaces, ...(by && { byAgent: true, skills: by.skills }) },
});
