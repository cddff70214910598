import type { IRequest } from "itty-router";
import { nodeAgentsIn } from "../agents/node/agent.ts";
import { RouseError } from "../lib/errors.ts";
import { bearerToken, sameSecret } from "../services/signatures/token.ts";
import type { App } from "../types/app.ts";
import { requireWebSocket } from "./upgrade.ts";

export async function connectNode(request: IRequest, app: App): Promise<Response> {
  const name = request.params.node ?? "";
  if (!(await isNodeToken(app, request, name))) {
    throw new RouseError("unauthorized", `no agent has the node "${name}" with this token`, { status: 401 });
  }
  requireWebSocket(request, ": use rouse connect");
  return app.connect(request, "node", name);
}

/** The name of the node whose token the request carries. */
export async function isNodeToken(app: App, request: Request, only?: string): Promise<string | undefined> {
  const token = bearerToken(request);
  if (!token) return undefined;
  for (const agent of nodeAgentsIn(app.config)) {
    if (agent.off || agent.node !== (only ?? agent.node)) continue;
    if (await sameSecret(token, agent.token)) return agent.node;
  }
}
