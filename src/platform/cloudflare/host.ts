import { forEachClass } from "../classes.ts";
import type { Core, Hosted } from "../types.ts";
import { durableObjectClass } from "./object.ts";
import { type Context, type Env, platformOf } from "./platform.ts";

export function host(core: Core): Hosted {
  const worker = {
    fetch(request: Request, env: Env, context: Context): Promise<Response> {
      const answer = core.fetch(request, platformOf(env, context));
      // A sender that hangs up would otherwise cancel the storing of its event.
      context.waitUntil(answer);
      return answer;
    },
    scheduled: (_: unknown, env: Env, context: Context) => core.tick(platformOf(env, context)),
  };
  return { worker, ...forEachClass((className) => durableObjectClass(core, className)) };
}
