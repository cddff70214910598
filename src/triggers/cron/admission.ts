import { foreign, type MarkedText, own } from "../../lib/text.ts";
import { iso } from "../../lib/time.ts";
import { doubtAbout } from "../../lib/zone-names.ts";
import { reminderText } from "../../texts/jobs.ts";
import type { Admission, Arrival } from "../kind.ts";
import type { Job } from "./schema.ts";
import { jobSchema } from "./schema.ts";

export const cronAdmission: Admission<Job> = {
  name: "cron",
  list: { key: "cron", about: "Jobs that run on a schedule, or once.", schema: jobSchema },
  trust: "owner",
  defaultText: (job) => ({ ...textOf(job), warnings: [] }),
};

export function textOf({ message, reminder, by }: Job): MarkedText {
  const text = reminder && by ? reminderText(message, by.trigger) : message;
  return by?.isFenced ? foreign(text) : own(text);
}

export function arrivalOf(
  { id, at, by, timezone, include, reminder, history }: Job,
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
      timezone: include && timezone,
      history,
      isReminder: reminder || undefined,
      isAskedFor: (by?.trigger === "owner" && Boolean(reminder || at)) || undefined,
      madeBy: handling?.madeBy ?? by?.trigger,
      accounts: by?.accounts,
      approve: by?.approve,
      warnings: doubt ? [`timezone: ${doubt}`] : [],
    },
  };
}
