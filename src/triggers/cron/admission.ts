import { foreign, type MarkedText, own } from "../../lib/text.ts";
import { iso } from "../../lib/time.ts";
import { doubtAbout } from "../../lib/zone-names.ts";
import type { Admission, Arrival } from "../kind.ts";
import type { Job } from "./schema.ts";
import { jobSchema } from "./schema.ts";

export const cronAdmission: Admission<Job> = {
  name: "cron",
  list: { key: "cron", about: "Jobs that run on a schedule, or once.", schema: jobSchema },
  trust: "owner",
  defaultText: (job) => ({ ...textOf(job), warnings: [] }),
};

/** A reminder that was not set in the owner's chat says where it comes from. */
export function textOf({ message, reminder, by }: Job): MarkedText {
  const text = reminder && by && by.trigger !== "owner" ? `Reminder from ${by.trigger}:\n${message}` : message;
  return by?.isFenced ? foreign(text) : own(text);
}

export function arrivalOf(
  { id, by, timezone, include, reminder, history }: Job,
  run: string,
  handling: Arrival["handling"],
): Arrival {
  const doubt = timezone && doubtAbout(timezone);
  return {
    id: run,
    timestamp: iso(Date.now()),
    scope: {},
    raw: { triggerType: "cron", jobId: id },
    handling: {
      ...handling,
      include,
      history,
      isReminder: reminder || undefined,
      madeBy: handling?.madeBy ?? by?.trigger,
      accounts: by?.accounts,
      approve: by?.approve,
      warnings: doubt ? [`timezone: ${doubt}`] : [],
    },
  };
}
