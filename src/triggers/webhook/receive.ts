import type { IRequest } from "itty-router";
import { usable } from "../../config/entries.ts";
import { readBody } from "../../lib/body.ts";
import { RouseError } from "../../lib/errors.ts";
import { iso } from "../../lib/time.ts";
import { checkAge, verify } from "../../services/signatures/verify.ts";
import { dispatchInbound } from "../../session/dispatch.ts";
import type { App } from "../../types/app.ts";
import { valueAt } from "../template.ts";
import { idOf, judge, messageOf } from "./arrival.ts";
import { findHook, senderOf } from "./hook.ts";
import { parsePayload } from "./payload.ts";

export type Receipt =
  { status: "accepted" | "duplicate"; id: string; sessionId: string } | { status: "filtered"; reason?: string };

/** POST /webhook/:id/:secret? */
export async function receiveWebhook(request: IRequest, app: App): Promise<Receipt | object> {
  const hook = usable(app.config.webhooks, "webhook", findHook(app, request.params.id).id);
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

  const delivery = { headers, body, payload };
  const { matched, reason, threw } = judge(hook, sender, delivery);
  if (threw) console.warn(app.config.redact(`webhook ${hook.id}: ${JSON.stringify(reason)}`));
  if (!matched) return { status: "filtered", reason };

  const id = `webhook:${hook.id}:${await idOf(sender, proof, delivery)}`;
  const { chatId, text, handling } = messageOf(hook, sender, delivery);
  const raw = { triggerType: "webhook", webhookId: hook.id, payload };
  const message = { id, channel: "internal:webhook", peerId: "system", chatId, text, timestamp: iso(Date.now()), raw };
  return { status: await dispatchInbound(app, message, handling), id, sessionId: chatId };
}
