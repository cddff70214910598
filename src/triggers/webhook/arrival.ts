import { sha256, utf8 } from "../../lib/bytes.ts";
import { valueAt } from "../../lib/paths.ts";
import { iso } from "../../lib/time.ts";
import type { Locator, Proof, ProvenRequest, Sender } from "../../types/sender.ts";
import type { WebhookArrival } from "./admission.ts";
import type { WebhookEntry } from "./schema.ts";

/** Anything else is hashed, so that a message's id fits a KV key and prints safely. */
const PLAIN_ID = /^[!-~]{1,128}$/;
/** So far above a session's limit that the payload is not copied to measure it. */
const TOO_LARGE_TO_STORE = 4_000_000;

/** `proof` is the one that verified the request. A trial has none. */
export async function arrivalOf(
  hook: WebhookEntry,
  sender: Sender,
  request: ProvenRequest,
  proof?: Proof,
): Promise<WebhookArrival> {
  const { payload } = request;
  const types = locate(sender.event, request);
  const [event = ""] = types;
  const kept = request.body.length > TOO_LARGE_TO_STORE ? { payloadOmitted: true } : { payload };
  return {
    id: await idOf(sender, request, event, proof),
    timestamp: iso(Date.now()),
    scope: { payload, event },
    raw: { triggerType: "webhook", webhookId: hook.id, ...kept },
    bytes: request.body.length,
    types,
    pings: types.filter((type) => sender.pings?.includes(type)),
    action: locate(sender.action, request)[0],
  };
}

async function idOf(sender: Sender, request: ProvenRequest, event: string, proof?: Proof): Promise<string> {
  if (sender.id === "content") return sha256(utf8(`${event}\n`), request.body);
  const signed = proof && "idHeader" in proof && proof.idHeader;
  const [id = crypto.randomUUID()] = locate(signed ? [{ header: signed }] : sender.id, request);
  return PLAIN_ID.test(id) ? id : sha256(utf8(id));
}

function locate(locators: Locator[] = [], request: ProvenRequest): string[] {
  const read = (locator: Locator): unknown => {
    if (typeof locator === "function") return locator(request);
    if ("header" in locator) return request.headers.get(locator.header);
    return valueAt(request.payload, locator.field.split("."));
  };
  return locators
    .map(read)
    .flatMap((value) => (typeof value === "number" || (typeof value === "string" && value) ? String(value) : []));
}
