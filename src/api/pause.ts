import { SECOND } from "../lib/time.ts";
import { allPollers, pollersIn } from "../triggers/poll/round.ts";
import type { App } from "../types/app.ts";
import type { PauseReport } from "../types/pause.ts";
import type { Route } from "../types/route.ts";

const MAX_TIME = 15 * SECOND;
const MAX_BATCHES = 20;

export const pauseRoutes: Route[] = [
  { method: "post", path: "/api/pause", handle: (_, app) => setPause(app, true) },
  { method: "post", path: "/api/resume", handle: (_, app) => resume(app) },
];

export async function setPause(app: App, paused: boolean): Promise<PauseReport> {
  const deadline = Date.now() + MAX_TIME;
  let isComplete = false;
  for (let left = MAX_BATCHES; !isComplete && left > 0 && Date.now() < deadline; left--)
    isComplete = await app.object("bus").setPause(paused);
  return { paused, isComplete };
}

export async function resume(app: App): Promise<PauseReport> {
  const report = await setPause(app, false);
  // A poller that is not reached rechecks the pause by itself.
  const pollers = await allPollers(app).catch(() => pollersIn(app));
  await Promise.allSettled(pollers.map((key) => app.object("poller", key).tick()));
  return report;
}
