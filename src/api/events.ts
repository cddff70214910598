import type { IRequest } from "itty-router";
import * as z from "zod";
import { validate } from "../config/issues.ts";
import { checkOutsideEvent } from "../events/names.ts";
import { readJson } from "../lib/body.ts";
import type { App } from "../types/app.ts";
import type { BusEvent } from "../types/event.ts";
import type { Stats } from "../types/status.ts";
import { cursorOf, limitOf, queryOf, wholeNumber } from "./paging.ts";
import { requireWebSocket } from "./upgrade.ts";

const MAX_BODY = 512 * 1024;

export async function publishEvent(request: IRequest, app: App): Promise<BusEvent> {
  const { name, data = {}, id } = Object(await readJson(request, MAX_BODY));
  checkOutsideEvent(name, data);
  const { id: key = crypto.randomUUID() } = validate(z.object({ id: z.string().min(1).max(200).optional() }), { id });
  return app.object("bus").publishOnce(key, name, data);
}

export function listEvents(request: IRequest, app: App): Promise<object> {
  const name = queryOf(request, "name");
  return app.object("bus").events({ names: name ? [name] : [], cursor: cursorOf(request), limit: limitOf(request) });
}

export const showStats = (_: IRequest, app: App): Promise<Stats> => app.object("bus").stats();

export function followEvents(request: IRequest, app: App): Promise<Response> {
  requireWebSocket(request);
  wholeNumber("after", queryOf(request, "after"));
  return app.connect(request, "bus");
}
