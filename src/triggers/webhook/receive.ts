import type { IRequest } from "itty-router";
import { usable } from "../../config/entries.ts";
import { entriesOf } from "../../config/file.ts";
import { MAX_BODY } from "../../lib/body.ts";
import { unpack } from "../../lib/content.ts";
import { RouseError } from "../../lib/errors.ts";
import { valueAt } from "../../lib/paths.ts";
import { checkAge, verify } from "../../services/signatures/verify.ts";
import type { App } from "../../types/app.ts";
import type { ProofResult } from "../../types/arrivals.ts";
import { HOP, HOPS_HEADER } from "../../types/channel.ts";
import type { Proof, Sender } from "../../types/sender.ts";
import { triggerKey } from "../../types/trigger.ts";
import type { Answer } from "../admit.ts";
import { admit } from "../admit.ts";
import { recordRefusal } from "../arrivals/record.ts";
import { enabledEntry } from "../entries.ts";
import type { WebhookArrival } from "./admission.ts";
import { webhookAdmission } from "./admission.ts";
import { arrivalOf } from "./arrival.ts";
import { senderOf } from "./hook.ts";
import { parsePayload, parseQuery } from "./payload.ts";
import type { WebhookEntry } from "./schema.ts";

const MAX_HOPS = 3;

/** /webhook/:id/:secret? */
export async function receiveWebhook(request: IRequest, app: App): Promise<Answer | object> {
  const { id = "" } = request.params;
  const hook = entriesOf(app.config, webhookAdmission.list).find((each) => each.id === id);
  if (hook && !hook.enabled) recordRefusal(app, triggerKey(webhookAdmission, hook), "the webhook is disabled");
  return receiveFor(hook?.enabled ? hook : enabledEntry(app, webhookAdmission, id), request, app);
}

/** A trial is signed by Rouse itself, so it says nothing of the secret that the sender has. */
export async function receiveFor(
  hook: WebhookEntry,
  request: IRequest,
  app: App,
  { isTrial = false } = {},
): Promise<Answer | object> {
  const { headers, method } = request;
  const isEvent = (hook.methods ?? ["POST"]).some((listed) => listed === method);
  const refuse = (thrown: unknown, proof: ProofResult): never => {
    const { code, message: reason } = RouseError.from(thrown);
    // A browser visit is not a delivery, and a loop is the channel's problem. Neither opens a problem here.
    const isDelivery = !isTrial && code !== "loop" && (isEvent || method === "POST");
    recordRefusal(app, triggerKey(webhookAdmission, hook), reason, isDelivery ? proof : undefined);
    throw thrown;
  };
  const sender = await senderFor(hook, request, app, isEvent).catch((error: unknown) => refuse(error, "unchecked"));
  const secrets = [hook.secret].flat();
  const challenged = sender.challenge?.(headers, secrets[0] as string);
  if (challenged) return challenged;

  const verified = await verify(sender, secrets, request, MAX_BODY).catch((error: unknown) =>
    refuse(error, RouseError.from(error).code.endsWith("_signature") ? "mismatch" : "unchecked"),
  );
  // Senders try an address before they use it, and chat apps open links.
  if (!isEvent) return { status: "ready" };
  const incoming = await readDelivery(hook, sender, request, verified).catch((error: unknown) => refuse(error, "held"));
  return "greeting" in incoming
    ? incoming.greeting
    : admit(app, webhookAdmission, hook, { ...incoming, isProven: !isTrial });
}

/** The hook's sender. Throws if the hook is off, or takes no request with this path or method. */
async function senderFor(hook: WebhookEntry, request: IRequest, app: App, isEvent: boolean): Promise<Sender> {
  const sender = senderOf(app, usable([hook], "webhook", hook.id));
  if (request.params.secret && !sender.proofs.some(({ header }) => !header)) {
    throw new RouseError("not_found", `this webhook's URL ends at /webhook/${hook.id}`, { status: 404 });
  }
  if (!isEvent && (hook.provider !== "url" || request.method === "POST")) {
    throw new RouseError("not_found", `this webhook takes no ${request.method}`, { status: 404 });
  }
  return sender;
}

/** Reads a verified request. */
async function readDelivery(
  hook: WebhookEntry,
  sender: Sender,
  { headers, url }: Request,
  { proof, body: sent }: { proof: Proof; body: Uint8Array },
): Promise<WebhookArrival | { greeting: object }> {
  const body = await unpack(headers, sent, MAX_BODY);
  // A signature covers the body alone, so only a token vouches for the query.
  const isInQuery = body.length === 0 && "token" in proof && new URL(url).search !== "";
  const payload = await (isInQuery ? parseQuery(url) : parsePayload(headers, body));
  if (sender.sentAt) {
    const sentAt = valueAt(payload, [sender.sentAt.field]);
    checkAge(typeof sentAt === "number" ? sentAt : Number.NaN, sender.sentAt.toleranceMs);
  }
  const greeting = sender.handshake?.(payload);
  if (greeting) return { greeting };
  const arrival = await arrivalOf(hook, sender, { headers, body, payload }, proof);
  return { ...arrival, handling: { chain: hopsIn(headers) } };
}

/** Counts a message's trips from a webhook channel. Refusing a loop makes it dead at the sender, with an alert. */
function hopsIn(headers: Headers): string[] | undefined {
  const hops = Number(headers.get(HOPS_HEADER));
  if (!(hops > MAX_HOPS)) return hops >= 1 ? Array.from({ length: hops }, () => HOP) : undefined;
  const cause = `this reply has gone from a webhook channel to a webhook of Rouse's ${MAX_HOPS} times, which is a loop`;
  throw new RouseError("loop", cause, { status: 409, fix: "give the webhook a replyTo that does not lead back to it" });
}
