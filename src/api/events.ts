import type { IRequest } from "itty-router";
import { readJson } from "../lib/body.ts";
import { RouseError } from "../lib/errors.ts";
import type { App } from "../types/app.ts";
import { type BusEvent, checkOutsideEvent } from "../types/event.ts";
import type { Stats } from "../types/status.ts";
import { cursorOf, limitOf, queryOf, wholeNumber } from "./paging.ts";

const MAX_BODY = 512 * 1024;

export async function publishEvent(request: IRequest, app: App): Promise<BusEvent> {
  const { name, data = {} } = Object(await readJson(request, MAX_BODY));
  checkOutsideEvent(name, data);
  return app.object("EventBus").publish(name, data);
}

export function listEvents(request: IRequest, app: App): Promise<object> {
  const name = queryOf(request, "name");
  return app
    .object("EventBus")
    .events({ names: name ? [name] : [], cursor: cursorOf(request), limit: limitOf(request) });
}

export const showStats = (_: IRequest, app: App): Promise<Stats> => app.object("EventBus").stats();

export function followEvents(request: IRequest, app: App): Promise<Response> {
  if (request.headers.get("upgrade")?.toLowerCase() !== "websocket") {
    throw new RouseError("upgrade_required", "this route is a WebSocket", { status: 426 });
  }
  wholeNumber("after", queryOf(request, "after"));
  return app.platform.connect("EventBus", "main", request);
}
