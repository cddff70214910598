import { type IRequest, IttyRouter } from "itty-router";
import { RouseError } from "../lib/errors.ts";
import { SECOND } from "../lib/time.ts";
import { TRIGGER_KINDS } from "../triggers/index.ts";
import { orderRoutes } from "../triggers/orders/routes.ts";
import type { App } from "../types/app.ts";
import { ZONE_HEADER } from "../types/status.ts";
import { actOnMany, actOnOne } from "./actions.ts";
import { approvalPageRoutes } from "./approval-page.ts";
import { approvalRoutes } from "./approvals.ts";
import { arrivalRoutes } from "./arrivals.ts";
import { requireOwner } from "./auth.ts";
import { backupRoutes } from "./backup.ts";
import { serveRoutes } from "./chat/serve-routes.ts";
import { serveDashboard } from "./dashboard.ts";
import { doctorRoutes } from "./doctor/routes.ts";
import { followEvents, listEvents, publishEvent, showStats } from "./events.ts";
import { listAllMessages } from "./feed.ts";
import { serveMcp } from "./mcp/route.ts";
import { memoryRoutes } from "./memory.ts";
import { findMessage, listSessionMessages, listSessions, resetSession, sendMessage, showMessage } from "./messages.ts";
import { connectNode, isNodeToken } from "./nodes.ts";
import { receiveOwnerMessage } from "./owner.ts";
import { badRequest } from "./paging.ts";
import { pauseRoutes } from "./pause.ts";
import { showStatus } from "./status.ts";
import { showUsage } from "./usage.ts";

type Handler = (request: IRequest, app: App) => unknown;

/** Hands the handler its path parameters as they were before URL encoding. */
const decoded =
  (handler: Handler): Handler =>
  (request, app) => {
    try {
      for (const [name, value] of Object.entries(request.params)) {
        if (value) request.params[name] = decodeURIComponent(value);
      }
    } catch {
      throw badRequest("the path has a broken percent escape");
    }
    return handler(request, app);
  };

const router = IttyRouter<IRequest, [App]>()
  .post("/channel/:id", decoded(receiveOwnerMessage))
  .get("/node/:node", decoded(connectNode))
  // A client of 2025 also tries GET, and expects 405.
  .all("/mcp", serveMcp)
  .get("/health", () => ({ ok: true }))
  .get("/", serveDashboard)
  .post("/api/events", async (request, app) =>
    (await isNodeToken(app, request)) ? publishEvent(request, app) : undefined,
  )
  // Whatever is under /api/ and comes after this line needs the token.
  .all("/api/*", requireOwner)
  .get("/api/status", showStatus)
  .get("/api/stats", showStats)
  .get("/api/usage", showUsage)
  .get("/api/tail", followEvents)
  .get("/api/events", listEvents)
  .post("/api/events", publishEvent)
  .get("/api/messages", listAllMessages)
  .get("/api/messages/:id", decoded(findMessage))
  .post("/api/messages/retry", actOnMany("retry"))
  .post("/api/messages/skip", actOnMany("skip"))
  .get("/api/sessions", listSessions)
  .post("/api/sessions/:session/reset", decoded(resetSession))
  .get("/api/sessions/:session/messages", decoded(listSessionMessages))
  .post("/api/sessions/:session/messages", decoded(sendMessage))
  .get("/api/sessions/:session/messages/:id", decoded(showMessage))
  .post("/api/sessions/:session/messages/:id/retry", decoded(actOnOne("retry")))
  .post("/api/sessions/:session/messages/:id/skip", decoded(actOnOne("skip")));

for (const { method, path, handle } of [
  ...arrivalRoutes,
  ...orderRoutes,
  ...approvalRoutes,
  ...approvalPageRoutes,
  ...memoryRoutes,
  ...pauseRoutes,
  ...backupRoutes,
  ...doctorRoutes,
  ...serveRoutes,
  ...TRIGGER_KINDS.flatMap(({ routes = [] }) => routes),
]) {
  router[method](path, decoded(handle));
}

/** A webhook's secret, an approval's token, or a query, in which senders put their tokens. */
export function hasSecretInUrl(request: Request): boolean {
  const { pathname, search } = new URL(request.url);
  return search !== "" || /^\/+(approve|webhook\/+[^/]+)\/+[^/]/.test(pathname);
}

export async function respond(request: Request, app: App): Promise<Response> {
  try {
    const answer: unknown = await router.fetch(request, app);
    // The path is not repeated, since it can end in a secret.
    if (!answer) throw new RouseError("not_found", `there is no such ${request.method} route`, { status: 404 });
    if (answer instanceof Response) return answer;
    const isOwners = new URL(request.url).pathname.startsWith("/api/");
    return Response.json(answer, { headers: isOwners ? { [ZONE_HEADER]: app.config.timezone } : undefined });
  } catch (thrown) {
    const { code, message, details } = RouseError.from(thrown);
    const error = { code, message: app.config.redact(message), fix: details.fix };
    if (!details.status) app.log("error", message);
    const headers = details.retryAfterMs
      ? { "retry-after": String(Math.ceil(details.retryAfterMs / SECOND)) }
      : undefined;
    return Response.json({ error }, { status: details.status ?? 500, headers });
  }
}
