import * as z from "zod";
import type { Press } from "../channels/kind.ts";
import { validate } from "../config/issues.ts";
import { readJson } from "../lib/body.ts";
import { RouseError } from "../lib/errors.ts";
import { SECOND } from "../lib/time.ts";
import { withTimeout } from "../lib/timeout.ts";
import type { App } from "../types/app.ts";
import { MAX_REASON } from "../types/approval.ts";
import type { Route } from "../types/route.ts";

const MAX_BODY = 64 * 1024;
const TELL_TIMEOUT = 10 * SECOND;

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

/** Handles a verified button press, and tells the user the result. */
export async function takePress(
  app: App,
  channel: string,
  owners: string[],
  { user, value, tell }: Press,
): Promise<object> {
  const [, word, id = ""] = /^(approve|deny):(\w+)$/.exec(value) ?? [];
  const decide = async (): Promise<string | undefined> => {
    if (!owners.includes(user)) return `${user} is not in owners, so this changes nothing`;
    if (!word) return "this is no button of a request for approval";
    await app.object("desk").decide(id, { approve: word === "approve", by: `${user} on ${channel}`, isFromPost: true });
  };
  const refusal = await decide().catch((error: unknown) => app.config.redact(RouseError.from(error).message));
  const text = refusal ? `Rouse: ${refusal}` : word === "approve" ? "Approved" : "Denied";
  // The service wants its answer within seconds.
  app.platform.waitUntil(withTimeout(TELL_TIMEOUT, (signal) => tell(text, Boolean(refusal), signal)).catch(() => {}));
  return refusal ? { status: "filtered", reason: refusal } : { status: "accepted", id };
}
