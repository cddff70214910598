import type { Entry } from "../../config/entries.ts";
import type { App } from "../../types/app.ts";
import { jobsChoice, mistakeIn } from "../../types/destination.ts";
import type { JobView } from "../../types/job.ts";
import type { TriggerKind } from "../kind.ts";
import { cronAdmission } from "./admission.ts";
import { cronRoutes } from "./routes.ts";
import type { Job } from "./schema.ts";

export const cron: TriggerKind<Job> = {
  ...cronAdmission,
  routes: cronRoutes,
  tick: (_, app) => [app.object("scheduler").tick()],
  // The scheduler also has the jobs that are not in the file.
  status: async (_, app) =>
    (await app.object("scheduler").list()).map((job) => ({
      ...job,
      detail: job.reminder ? `Reminder: ${job.description}` : job.description,
      since: job.addedAt ?? undefined,
      off: whyOff(app, job),
    })),
};

function whyOff(app: App, job: JobView): Entry["off"] {
  if (job.isFinished) return undefined;
  const fix =
    job.source === "config"
      ? "change or remove it in openclaw.json"
      : `change it, or run \`rouse cron remove ${job.id}\``;
  const choice = job.madeBy ? jobsChoice(app, job, job.madeBy) : job;
  const cause = job.at && !job.nextRun ? "its time has passed, and it has not run" : mistakeIn(app.config, choice);
  return cause ? { cause, fix } : undefined;
}
