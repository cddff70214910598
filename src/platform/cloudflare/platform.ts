import type { KeyValueStore, ObjectKind, Outcome, Platform } from "../types.ts";

interface Stub {
  call(name: string, method: string, args: unknown[]): Promise<Outcome>;
  fetch(request: Request): Promise<Response>;
}

export type Env = Record<ObjectKind, { getByName(name: string): Stub }> & { SEEN: KeyValueStore };
export type Context = Pick<Platform, "waitUntil">;

/** A WebSocket upgrade cannot travel by RPC, so it names its object in this header. */
export const NAME_HEADER = "rouse-object-name";

export function platformOf(env: Env, context: Context): Platform {
  return {
    env,
    kv: env.SEEN,
    waitUntil: (work) => context.waitUntil(work),
    async call(kind, name, method, args) {
      const attempt = () => env[kind].getByName(name).call(name, method, args);
      try {
        return await attempt();
      } catch (error) {
        // Objects restart at each deploy, and senders such as GitHub do not deliver twice.
        const { retryable, overloaded } = error as { retryable?: boolean; overloaded?: boolean };
        if (retryable && !overloaded) return attempt();
        throw error;
      }
    },
    connect(kind, name, request) {
      const named = new Request(request);
      named.headers.set(NAME_HEADER, encodeURIComponent(name));
      return env[kind].getByName(name).fetch(named);
    },
  };
}
