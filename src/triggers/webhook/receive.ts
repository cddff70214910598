import type { IRequest } from "itty-router";
import { readBody } from "../../lib/body.ts";
import { RouseError } from "../../lib/errors.ts";
import { valueAt } from "../../lib/paths.ts";
import { checkAge, verify } from "../../services/signatures/verify.ts";
import type { App } from "../../types/app.ts";
import type { Receipt } from "../admit.ts";
import { admit } from "../admit.ts";
import { enabledEntry } from "../entries.ts";
import { webhookAdmission } from "./admission.ts";
import { arrivalOf } from "./arrival.ts";
import { senderOf } from "./hook.ts";
import { parsePayload } from "./payload.ts";

/** POST /webhook/:id/:secret? */
export async function receiveWebhook(request: IRequest, app: App): Promise<Receipt | object> {
  const hook = enabledEntry(app, webhookAdmission, request.params.id);
  const sender = senderOf(app, hook);
  if (request.params.secret && !sender.proofs.some(({ header }) => !header)) {
    throw new RouseError("not_found", `this webhook's URL ends at /webhook/${hook.id}`, { status: 404 });
  }
  const { headers } = request;
  const secrets = [hook.secret].flat();
  const body = await readBody(request);
  const challenged = sender.challenge?.(headers, secrets[0] as string);
  if (challenged) return challenged;

  const proof = await verify(sender, secrets, request, body);
  const payload = await parsePayload(headers, body);
  if (sender.sentAt) {
    const sentAt = valueAt(payload, [sender.sentAt.field]);
    checkAge(typeof sentAt === "number" ? sentAt : Number.NaN, sender.sentAt.toleranceMs);
  }
  const greeting = sender.handshake?.(payload);
  if (greeting) return greeting;
  return admit(app, webhookAdmission, hook, await arrivalOf(hook, sender, { headers, body, payload }, proof));
}
