import type { IRequest } from "itty-router";
import { DAY, dayIn, parseDuration } from "../lib/time.ts";
import type { App } from "../types/app.ts";
import type { UsageRow } from "../types/usage.ts";
import { USAGE_KEYS } from "../types/usage.ts";
import { badRequest, queryOf } from "./paging.ts";

/** Usage is kept by the day, so "7d" is today and the six days before. */
export async function showUsage(request: IRequest, app: App): Promise<{ usage: UsageRow[] }> {
  const by = USAGE_KEYS.find((key) => key === (queryOf(request, "by") ?? "trigger"));
  if (!by) throw badRequest(`by is one of ${USAGE_KEYS.join(", ")}`);
  const since = parseDuration(queryOf(request, "since") ?? "7d");
  if (!(since > 0)) throw badRequest('since is a duration, such as "7d"');
  const from = Math.max(Date.now() - (since % DAY === 0 ? since - DAY : since), 0);
  return { usage: await app.object("bus").usage(by, dayIn(app.config.timezone, from)) };
}
