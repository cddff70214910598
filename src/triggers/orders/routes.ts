import type { IRequest } from "itty-router";
import { readJson } from "../../lib/body.ts";
import type { App } from "../../types/app.ts";
import { ORDER_KINDS, type OrderKind } from "../../types/orders.ts";
import type { Route } from "../../types/route.ts";
import { invalid } from "./list.ts";

const MAX_BODY = 64 * 1024;

async function add(kind: OrderKind, request: IRequest, app: App): Promise<object> {
  const body = await readJson(request, MAX_BODY);
  if (typeof body !== "object" || body === null || Array.isArray(body)) throw invalid("expected a JSON object");
  const { dryRun = false, ...input } = body as { dryRun?: unknown };
  if (typeof dryRun !== "boolean") throw invalid("dryRun: must be true or false");
  const orders = app.object("arrivals");
  return dryRun ? orders.previewOrder(kind, input) : orders.addOrder(kind, input);
}

export const orderRoutes: Route[] = [
  // The list of watches has those of the file too, so it is among the watch's own routes.
  ...(["mutes", "followups"] as const).map(
    (kind): Route => ({
      method: "get",
      path: `/api/${kind}`,
      handle: async (_, app) => ({ [kind]: await app.object("arrivals").listOrders(kind) }),
    }),
  ),
  ...ORDER_KINDS.flatMap((kind): Route[] => [
    { method: "post", path: `/api/${kind}`, handle: (request, app) => add(kind, request, app) },
    {
      method: "delete",
      path: `/api/${kind}/:id`,
      handle: ({ params }, app) => app.object("arrivals").removeOrder(kind, params.id ?? ""),
    },
  ]),
];
