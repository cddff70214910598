import { env as envAtStart } from "cloudflare:workers";
import { forEachClass } from "../classes.ts";
import { Meter } from "../meter.ts";
import type { Core, Hosted } from "../types.ts";
import { LARGE, reportUsage } from "./billing.ts";
import { durableObjectClass } from "./object.ts";
import { type Context, type Env, platformOf } from "./platform.ts";

export function host(core: Core): Hosted {
  core.takeSecrets?.(envAtStart);
  const meter = new Meter();
  const worker = {
    fetch(request: Request, env: Env, context: Context): Promise<Response> {
      const isBilled = env.ROUSE_PLAN !== "local";
      const platform = platformOf(env, context, { meter: isBilled ? meter : undefined });
      if (isBilled) meter.add({ workerRequests: 1 });
      const answer = core.fetch(request, platform);
      // A sender that hangs up would otherwise cancel the storing of its event.
      context.waitUntil(answer.then(() => reportUsage(platform, meter, LARGE)).catch(() => {}));
      return answer;
    },
    scheduled: (_: unknown, env: Env, context: Context) => core.tick(platformOf(env, context)),
  };
  return { worker, ...forEachClass((className) => durableObjectClass(core, className)) };
}
