import { env as envAtStart } from "cloudflare:workers";
import { addressOf, forEachClass } from "../classes.ts";
import { Meter, reachesAny, type Used } from "../meter.ts";
import type { Core, Hosted, Platform } from "../types.ts";
import { durableObjectClass } from "./object.ts";
import { type Context, type Env, platformOf } from "./platform.ts";

/** A quarter of a percent of a Free quota. */
const MAX_UNTOLD: Used = { workerRequests: 250, requests: 250, rowsWritten: 250, rowsRead: 12_500, awakeMs: 250_000 };

/** Requests that make no message, such as the dashboard's, have no report to travel with. */
async function tellIfLarge({ meter, call }: Platform): Promise<void> {
  if (!meter || !reachesAny(meter.read(), MAX_UNTOLD)) return;
  await call(...addressOf("bus", "main"), "takeUse", [meter.take()]);
}

export function host(core: Core): Hosted {
  core.takeSecrets?.(envAtStart);
  const meter = new Meter();
  const worker = {
    fetch(request: Request, env: Env, context: Context): Promise<Response> {
      const platform = platformOf(env, context, meter);
      meter.add({ workerRequests: 1 });
      const answer = core.fetch(request, platform);
      // A sender that hangs up would otherwise cancel the storing of its event.
      context.waitUntil(answer.then(() => tellIfLarge(platform)).catch(() => {}));
      return answer;
    },
    scheduled: (_: unknown, env: Env, context: Context) => core.tick(platformOf(env, context)),
  };
  return { worker, ...forEachClass((className) => durableObjectClass(core, className)) };
}
