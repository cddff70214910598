import type { ObjectClass } from "../classes.ts";
import type { BilledUsage, Meter } from "../meter.ts";
import type { CallResult, KeyValueStore, Platform } from "../types.ts";
import { countedKv, isBus } from "./billing.ts";

interface Stub {
  call(name: string, method: string, args: unknown[], depth: number, used?: BilledUsage): Promise<CallResult>;
  fetch(request: Request): Promise<Response>;
}

export type Env = Record<ObjectClass, { getByName(name: string): Stub }> & {
  SEEN?: KeyValueStore;
  ROUSE_PLAN?: string;
};
export type Context = Pick<Platform, "waitUntil">;

/** A WebSocket upgrade cannot travel by RPC, so it names its object in this header. */
export const NAME_HEADER = "rouse-object-name";

interface Caller {
  meter?: Meter;
  carriesCounts?: boolean;
  chainDepth?(): number;
}

export function platformOf(
  env: Env,
  context: Context,
  { meter, carriesCounts = true, chainDepth = () => 0 }: Caller = {},
): Platform {
  return {
    env,
    kv: env.SEEN && meter ? countedKv(env.SEEN, meter) : env.SEEN,
    unreportedUsage: meter && (() => meter.read()),
    waitUntil: (work) => context.waitUntil(work),
    async call(className, name, method, args) {
      // A session forwards the counts with its next report.
      const used = carriesCounts && (className === "Session" || isBus(className, name)) ? meter?.take() : undefined;
      const result = await env[className].getByName(name).call(name, method, args, chainDepth() + 1, used);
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
