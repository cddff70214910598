// Cloudflare's global types would replace the Web's in the whole project, so the few in use are declared here.
declare module "cloudflare:workers" {
  export const env: Record<string, unknown>;
  export class DurableObject<Env> {
    protected ctx: import("@cloudflare/workers-types").DurableObjectState;
    protected env: Env;
    constructor(ctx: import("@cloudflare/workers-types").DurableObjectState, env: Env);
  }
}

declare const WebSocketPair: typeof import("@cloudflare/workers-types").WebSocketPair;
declare const WebSocketRequestResponsePair: typeof import("@cloudflare/workers-types").WebSocketRequestResponsePair;
