import type { IRequest } from "itty-router";
import { readJson } from "../../lib/body.ts";
import { SECOND } from "../../lib/time.ts";
import { withTimeout } from "../../lib/timeout.ts";
import type { App } from "../../types/app.ts";
import type { Check, Trial } from "../../types/doctor.ts";
import type { Route } from "../../types/route.ts";
import { badRequest } from "../paging.ts";
import { checkOf } from "./check.ts";
import { type Part, partOf, partsOf } from "./parts.ts";
import { openProblems } from "./problems.ts";

/** Time for the round trip to an object. */
const GRACE = 5 * SECOND;

/** One request per check, since the Free plan's limits apply per request. */
export const doctorRoutes: Route[] = [
  { method: "get", path: "/api/doctor", handle: listSubjects },
  { method: "post", path: "/api/doctor/:subject", handle: checkSubject },
];

/** Some subjects, such as a webhook, cannot be tried, and are listed only while they have a problem. */
async function listSubjects(_: IRequest, app: App): Promise<{ subjects: string[] }> {
  const all = [...(await partsOf(app)), ...(await openProblems(app))];
  return { subjects: [...new Set(all.map(({ subject }) => subject))] };
}

async function checkSubject(request: IRequest, app: App): Promise<Check> {
  const { post = true, ...others } = Object(await readJson(request, 1024, {}));
  if (typeof post !== "boolean" || Object.keys(others).length > 0)
    throw badRequest('the body may only be {"post": false}');

  const { subject = "" } = request.params;
  const problem = (await openProblems(app)).find((each) => each.subject === subject);
  const parts = await partsOf(app);
  if (problem && !parts.some((part) => part.subject === subject)) return problem;
  const check = await checkPart(app, partOf(parts, subject), post);
  // One try can pass while the real work keeps failing.
  return check.ok && problem ? problem : check;
}

async function checkPart(app: App, part: Part, post: boolean): Promise<Check> {
  const { subject, limitMs } = part;
  const early = await checkOf(app, subject, whyUntried(app, part, post));
  if (early.cause) return early;
  return withTimeout(limitMs + GRACE, () => app.object("doctor", subject).check()).catch((error: unknown) =>
    checkOf(app, subject, Promise.reject(error)),
  );
}

async function whyUntried(app: App, { obstacle, posts, waitsForResume }: Part, mayPost: boolean): Trial {
  if (obstacle) throw obstacle;
  if (posts && !mayPost) return "it is set up; nothing was posted";
  if (!waitsForResume) return;
  // As elsewhere, a bus that is down stops nothing. The check of the pause tells of it.
  const state = await withTimeout(GRACE, () => app.object("bus").pause()).catch(() => undefined);
  return state?.pausedAt ? "not tried, since Rouse is paused" : undefined;
}
