import type { ObjectClass } from "../classes.ts";
import type { Meter } from "../meter.ts";
import type { CallResult, KeyValueStore, Platform } from "../types.ts";

interface Stub {
  call(name: string, method: string, args: unknown[], depth: number): Promise<CallResult>;
  fetch(request: Request): Promise<Response>;
}

export type Env = Record<ObjectClass, { getByName(name: string): Stub }> & {
  SEEN?: KeyValueStore;
  ROUSE_PLAN?: string;
};
export type Context = Pick<Platform, "waitUntil">;

/** A WebSocket upgrade cannot travel by RPC, so it names its object in this header. */
export const NAME_HEADER = "rouse-object-name";

export function platformOf(env: Env, context: Context, meter?: Meter, chainDepth = () => 0): Platform {
  return {
    env,
    kv: env.SEEN,
    meter: env.ROUSE_PLAN === "local" ? undefined : meter,
    waitUntil: (work) => context.waitUntil(work),
    async call(className, name, method, args) {
      const result = await env[className].getByName(name).call(name, method, args, chainDepth() + 1);
      meter?.add(result.used);
      return result;
    },
    connect(className, name, request) {
      const named = new Request(request);
      named.headers.set(NAME_HEADER, encodeURIComponent(name));
      return env[className].getByName(name).fetch(named);
    },
  };
}
