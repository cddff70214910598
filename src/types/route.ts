import type { IRequest } from "itty-router";
import type { App } from "./app.ts";

export interface Route {
  method: "get" | "head" | "post" | "patch" | "delete";
  /** One under `/api/` needs `ROUSE_TOKEN`. Any other is public, and must check a proof of its own. */
  path: string;
  /** Gives a `Response`, or an object to send as JSON. The path's parameters are decoded. */
  handle(request: IRequest, app: App): object | Promise<object>;
}
