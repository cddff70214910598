import * as z from "zod";
import type { Press } from "../channels/kind.ts";
import { validate } from "../config/issues.ts";
import { readJson } from "../lib/body.ts";
import { RouseError } from "../lib/errors.ts";
import { SECOND } from "../lib/time.ts";
import { withTimeout } from "../lib/timeout.ts";
import { PRESS } from "../texts/decisions.ts";
import type { App } from "../types/app.ts";
import { type ApprovalView, MAX_REASON, type Verdict } from "../types/approval.ts";
import type { Route } from "../types/route.ts";

const MAX_BODY = 64 * 1024;
const TELL_TIMEOUT = 10 * SECOND;

const REFUSALS: Record<string, string> = { no_approval: PRESS.unknown, unseen: PRESS.unseen };

const answer = z.object({ approve: z.boolean(), reason: z.string().max(MAX_REASON).optional() });

export const approvalRoutes: Route[] = [
  { method: "get", path: "/api/approvals", handle: (_, app) => app.object("desk").list() },
  { method: "get", path: "/api/approvals/:id", handle: ({ params }, app) => app.object("desk").show(params.id ?? "") },
  {
    method: "post",
    path: "/api/approvals/:id",
    async handle(request, app) {
      const { approve, reason } = validate(answer, await readJson(request, MAX_BODY));
      return app.object("desk").decide(request.params.id ?? "", { approve, reason, by: "the owner, with ROUSE_TOKEN" });
    },
  },
];

/** Gives the request with its decision, whether or not this verdict was the first. */
export async function decideOrShow(app: App, id: string, verdict: Verdict): Promise<ApprovalView & { isLate?: true }> {
  try {
    return await app.object("desk").decide(id, verdict);
  } catch (thrown) {
    if (RouseError.from(thrown).code !== "decided") throw thrown;
    return { ...(await app.object("desk").show(id)), isLate: true };
  }
}

/** Handles a verified button press, and tells the user the result. */
export async function takePress(
  app: App,
  channel: string,
  owners: string[],
  { user, value, tell }: Press,
): Promise<object> {
  const [, word, id = ""] = /^(approve|deny):(\w+)$/.exec(value) ?? [];
  const decide = async (): Promise<string | undefined> => {
    if (!owners.includes(user)) return PRESS.stranger(user);
    if (!word) return PRESS.unknown;
    const verdict = { approve: word === "approve", by: `${user} on ${channel}`, isFromPost: true };
    const { isLate, decision } = await decideOrShow(app, id, verdict);
    return isLate && decision && PRESS.closed(decision);
  };
  const refusal = await decide().catch((error: unknown) => REFUSALS[RouseError.from(error).code] ?? PRESS.failed);
  const text = refusal ?? (word === "approve" ? PRESS.approved : PRESS.denied);
  // The service wants its answer within seconds.
  app.platform.waitUntil(withTimeout(TELL_TIMEOUT, (signal) => tell(text, Boolean(refusal), signal)).catch(() => {}));
  return refusal ? { status: "filtered", reason: refusal } : { status: "accepted", id };
}
