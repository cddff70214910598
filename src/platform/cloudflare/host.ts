import { forEachKind, type Hosted } from "../hosted.ts";
import type { Core } from "../types.ts";
import { objectClass } from "./object.ts";
import { type Context, type Env, platformOf } from "./platform.ts";

export function host(core: Core): Hosted {
  const worker = {
    fetch: (request: Request, env: Env, context: Context) => core.fetch(request, platformOf(env, context)),
    scheduled: (_: unknown, env: Env, context: Context) => core.tick(platformOf(env, context)),
  };
  return { worker, ...forEachKind((kind) => objectClass(core, kind)) };
}
