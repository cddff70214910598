import type { IRequest } from "itty-router";
import { RouseError } from "../lib/errors.ts";
import type { App } from "../types/app.ts";
import { bearerToken, sameSecret } from "./auth.ts";

export async function connectNode(request: IRequest, app: App): Promise<Response> {
  const name = request.params.node ?? "";
  if (!(await isNodeToken(app, request, name))) {
    throw new RouseError("unauthorized", `no agent has the node "${name}" with this token`, { status: 401 });
  }
  if (request.headers.get("upgrade")?.toLowerCase() !== "websocket") {
    throw new RouseError("upgrade_required", "this route takes a WebSocket: use rouse connect", { status: 426 });
  }
  return app.platform.connect("NodeLink", name, request);
}

/** The name of the node whose token the request carries. */
export async function isNodeToken(app: App, request: Request, only?: string): Promise<string | undefined> {
  const token = bearerToken(request);
  if (!token) return undefined;
  for (const agent of app.config.agents) {
    if (agent.type !== "node" || agent.off || agent.node !== (only ?? agent.node)) continue;
    if (await sameSecret(token, agent.token)) return agent.node;
  }
}
