import type { IRequest } from "itty-router";
import * as z from "zod";
import { validate } from "../config/issues.ts";
import { readJson } from "../lib/body.ts";
import { RouseError } from "../lib/errors.ts";
import { clip } from "../lib/text.ts";
import { parseDuration } from "../lib/time.ts";
import type { Answer } from "../triggers/admit.ts";
import { withPayloads } from "../triggers/arrivals/payloads.ts";
import { replay } from "../triggers/arrivals/replay.ts";
import type { App } from "../types/app.ts";
import type { ArrivalPage, ArrivalView } from "../types/arrivals.ts";
import { OUTCOMES } from "../types/arrivals.ts";
import type { Route } from "../types/route.ts";
import { badRequest, cursorOf, limitOf, queryOf, wordsOf } from "./paging.ts";

const MAX_BODY = 1024;
const replayInput = z.strictObject({ force: z.boolean().optional(), once: z.boolean().optional() });

async function listArrivals(request: IRequest, app: App): Promise<ArrivalPage> {
  const [wanted, span] = [queryOf(request, "outcome"), queryOf(request, "since")];
  const outcome = OUTCOMES.find((each) => each === wanted);
  if (wanted && !outcome) throw badRequest(`outcome is one of ${OUTCOMES.join(", ")}`);
  if (span && !(parseDuration(span) > 0)) throw badRequest('since is a duration, such as "7d"');
  const wantsPayloads = queryOf(request, "payload") === "true";
  const page = await app.object("arrivals").list({
    trigger: queryOf(request, "trigger"),
    outcome,
    words: wordsOf(request),
    since: span ? Math.max(Date.now() - parseDuration(span), 0) : undefined,
    cursor: cursorOf(request),
    limit: limitOf(request),
    withPayloads: wantsPayloads,
  });
  return wantsPayloads ? { ...page, arrivals: await withPayloads(app, page.arrivals) } : page;
}

async function showArrival({ params: { id = "" } }: IRequest, app: App): Promise<ArrivalView> {
  const stored = /^\d{1,15}$/.test(id) && (await app.object("arrivals").find(Number(id)));
  const [arrival] = await withPayloads(app, stored ? [stored] : []);
  if (arrival) return arrival;
  throw new RouseError("no_arrival", `there is no arrival ${clip(id, 100)}`, {
    status: 404,
    fix: "see `rouse arrivals list`",
  });
}

async function replayArrival(request: IRequest, app: App): Promise<Answer> {
  const options = validate(replayInput, await readJson(request, MAX_BODY, {}));
  return replay(app, await showArrival(request, app), options);
}

export const arrivalRoutes: Route[] = [
  { method: "get", path: "/api/arrivals", handle: listArrivals },
  { method: "get", path: "/api/arrivals/summary", handle: (_, app) => app.object("arrivals").summary() },
  { method: "get", path: "/api/arrivals/:id", handle: showArrival },
  { method: "post", path: "/api/arrivals/:id/replay", handle: replayArrival },
];
