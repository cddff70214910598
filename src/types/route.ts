import type { IRequest } from "itty-router";
import type { App } from "./app.ts";

export interface Route {
  method: "get" | "head" | "post" | "patch" | "delete";
  /** Paths under `/api/` need `ROUSE_TOKEN`. Other paths are public, and must authenticate requests themselves. */
  path: string;
  /** Gives a `Response`, or an object to send as JSON. The path's parameters are decoded. */
  handle(request: IRequest, app: App): object | Promise<object>;
}
