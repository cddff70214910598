import type { TriggerKind } from "../kind.ts";
import { cronAdmission } from "./admission.ts";
import { cronRoutes } from "./routes.ts";
import type { Job } from "./schema.ts";

export const cron: TriggerKind<Job> = {
  ...cronAdmission,
  routes: cronRoutes,
  tick: (_, app) => [app.object("scheduler").tick()],
  // The scheduler also has the jobs that are not in the file.
  status: async (_, app) => (await app.object("scheduler").list()).map((job) => ({ ...job, detail: job.description })),
};
