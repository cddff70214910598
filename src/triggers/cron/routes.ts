import type { IRequest } from "itty-router";
import { readJson } from "../../lib/body.ts";
import type { App } from "../../types/app.ts";
import { preview } from "./describe.ts";
import { type JobView, triggerOf } from "./job.ts";

const MAX_BODY = 1024 * 1024;

export async function listJobs(_request: IRequest, app: App): Promise<{ jobs: JobView[] }> {
  const [jobs, { triggers }] = await Promise.all([app.object("Scheduler").list(), app.object("EventBus").stats()]);
  return { jobs: jobs.map((job) => ({ ...job, lastRun: triggers[triggerOf(job.id)]?.last ?? null })) };
}

export const addJob = async (request: IRequest, app: App): Promise<JobView> =>
  app.object("Scheduler").add(await readJson(request, MAX_BODY));

export const changeJob = async (request: IRequest, app: App): Promise<JobView> =>
  app.object("Scheduler").update(idIn(request), await readJson(request, MAX_BODY));

export const removeJob = (request: IRequest, app: App): Promise<JobView> =>
  app.object("Scheduler").remove(idIn(request));

export const triggerJob = (request: IRequest, app: App): Promise<{ id: string; sessionId: string }> =>
  app.object("Scheduler").trigger(idIn(request));

export function previewSchedule(request: IRequest, app: App): ReturnType<typeof preview> {
  const { schedule = "", timezone, from, count } = Object.fromEntries(new URL(request.url).searchParams);
  return preview({ schedule, timezone: timezone || app.config.timezone, from, count });
}

const idIn = (request: IRequest): string => request.params.id ?? "";
