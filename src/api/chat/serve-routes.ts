import type { IRequest } from "itty-router";
import * as z from "zod";
import { validate } from "../../config/issues.ts";
import { readJson } from "../../lib/body.ts";
import { notifyOwner } from "../../session/notify.ts";
import { lostMessageText } from "../../texts/listening.ts";
import type { App } from "../../types/app.ts";
import type { Route } from "../../types/route.ts";
import { listeningChannel, MAX_PAYLOAD, takePayload } from "./payload.ts";

const connection = z.object({
  failure: z
    .object({ kind: z.enum(["setup", "unavailable"]), code: z.string(), cause: z.string(), fix: z.string().optional() })
    .optional(),
});
const loss = z.object({ id: z.string(), cause: z.string() });

/** Where `rouse serve` hands over what its pollers and sockets hear. `ROUSE_TOKEN` stands in for a webhook's secret. */
export const serveRoutes: Route[] = [
  { method: "post", path: "/api/channels/:id/updates", handle: takeUpdate },
  { method: "post", path: "/api/channels/:id/connection", handle: noteConnection },
  { method: "post", path: "/api/channels/:id/losses", handle: tellOfLoss },
];

async function takeUpdate(request: IRequest, app: App): Promise<object> {
  return takePayload(app, listeningChannel(app, request.params.id ?? ""), await readJson(request, MAX_PAYLOAD));
}

async function noteConnection(request: IRequest, app: App): Promise<object> {
  const { id } = listeningChannel(app, request.params.id ?? "");
  await app.object("arrivals").noteChat(id, { connection: validate(connection, await readJson(request, MAX_PAYLOAD)) });
  return { status: "accepted" };
}

async function tellOfLoss(request: IRequest, app: App): Promise<object> {
  const channel = listeningChannel(app, request.params.id ?? "");
  const { id, cause } = validate(loss, await readJson(request, MAX_PAYLOAD));
  await notifyOwner(app, { id, text: lostMessageText(channel.id, cause) });
  return { status: "accepted" };
}
