import type { IRequest } from "itty-router";
import { readJson } from "../../lib/body.ts";
import type { App } from "../../types/app.ts";
import type { JobView } from "../../types/job.ts";
import type { Route } from "../../types/route.ts";
import { resultSince } from "../../types/status.ts";
import { preview } from "./describe.ts";
import { triggerOf } from "./job.ts";

const MAX_BODY = 1024 * 1024;

const idIn = (request: IRequest): string => request.params.id ?? "";

async function listJobs(_request: IRequest, app: App): Promise<{ jobs: JobView[] }> {
  const [jobs, { triggers }] = await Promise.all([app.object("scheduler").list(), app.object("bus").stats()]);
  return {
    jobs: jobs.map((job) => ({
      ...job,
      lastRun: resultSince(triggers[triggerOf(job.id)]?.last, job.addedAt ?? undefined) ?? null,
    })),
  };
}

const addJob = async (request: IRequest, app: App): Promise<JobView> =>
  app.object("scheduler").addJob(await readJson(request, MAX_BODY));

const changeJob = async (request: IRequest, app: App): Promise<JobView> =>
  app.object("scheduler").updateJob(idIn(request), await readJson(request, MAX_BODY));

function previewSchedule(request: IRequest, app: App): ReturnType<typeof preview> {
  const { schedule = "", timezone, from, count } = Object.fromEntries(new URL(request.url).searchParams);
  return preview({ schedule, timezone: timezone || app.config.timezone, from, count });
}

export const cronRoutes: Route[] = [
  { method: "get", path: "/api/cron", handle: listJobs },
  { method: "post", path: "/api/cron", handle: addJob },
  { method: "get", path: "/api/cron/next", handle: previewSchedule },
  { method: "patch", path: "/api/cron/:id", handle: changeJob },
  {
    method: "delete",
    path: "/api/cron/:id",
    handle: (request, app) => app.object("scheduler").removeJob(idIn(request)),
  },
  {
    method: "post",
    path: "/api/cron/:id/trigger",
    handle: (request, app) => app.object("scheduler").trigger(idIn(request), crypto.randomUUID()),
  },
];
