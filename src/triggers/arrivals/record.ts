import { utf8 } from "../../lib/bytes.ts";
import { checksum, clip, MAX_TEXT } from "../../lib/text.ts";
import type { App } from "../../types/app.ts";
import type { ArrivalRecord, Routing } from "../../types/arrivals.ts";
import { destinationOf } from "../../types/destination.ts";
import type { Envelope } from "../../types/message.ts";
import type { TriggerEntry } from "../../types/trigger.ts";
import type { Decision } from "../decide.ts";
import type { Arrival } from "../kind.ts";
import { payloadRoot, split } from "./context.ts";
import { BRISK, Courier } from "./courier.ts";

/** As much as a session keeps of a payload. */
const MAX_KEPT_BYTES = 1_000_000;
const MAX_REASON = 1000;
const MAX_EVENT = 200;

/** One for all that senders deliver, so that a burst shares its calls and commits. */
const deliveries = new Courier(BRISK);
/** Any other request or object has its own. */
const couriers = new WeakMap<App, Courier>();
/** One for all requests, so that a stranger's flood makes few calls. */
const refusals = new Courier();

/** Puts an arrival on record, in the background. */
export function recordArrival(
  app: App,
  trigger: string,
  entry: TriggerEntry,
  arrival: Arrival,
  decision: Decision,
): void {
  const { event = payloadRoot(arrival) } = arrival.scope as { event?: unknown };
  const isCounted = decision.outcome === "filtered" && entry.keepFiltered === false;
  const courier = arrival.isProven ? deliveries : courierOf(app);
  courier.send(app, {
    ...stamp(trigger),
    event: clip(String(event), MAX_EVENT),
    outcome: decision.outcome,
    proof: arrival.isProven ? "held" : undefined,
    ...(decision.outcome === "accepted"
      ? { routing: routingOf(app, decision) }
      : { reason: reasonOf(app, decision.reason) }),
    ...(isCounted ? { count: 1 } : { kept: keptOf(arrival, decision.outcome === "accepted") }),
  });
}

/** Counts a request that was turned away. Unless its proof held, `reason` must quote nothing of it. */
export function recordRefusal(app: App, trigger: string, reason: string, proof?: ArrivalRecord["proof"]): void {
  refusals.send(app, {
    ...stamp(trigger),
    event: "",
    outcome: "refused",
    reason: reasonOf(app, reason),
    proof,
    count: 1,
  });
}

export function routingOf(app: App, envelope: Envelope): Routing {
  const { message, handling } = envelope;
  const { agent, targets } = destinationOf(app, envelope);
  return {
    sessionId: message.chatId,
    messageId: message.id,
    agent,
    channels: targets.map(({ channel }) => channel),
    digest: handling.digest,
    textChecksum: checksum(clip(message.text, MAX_TEXT)),
  };
}

function courierOf(app: App): Courier {
  const courier = couriers.get(app) ?? new Courier();
  couriers.set(app, courier);
  return courier;
}

const stamp = (trigger: string): Pick<ArrivalRecord, "key" | "trigger" | "at"> => ({
  key: crypto.randomUUID(),
  trigger,
  at: Date.now(),
});

const reasonOf = (app: App, reason = ""): string => clip(app.config.redact(reason), MAX_REASON);

function keptOf(arrival: Arrival, hasMessage: boolean): ArrivalRecord["kept"] {
  // It is too large even to measure.
  if ("payloadOmitted" in arrival.raw) return undefined;
  const parts = split(arrival);
  const [context, payload] = [JSON.stringify(parts.context), JSON.stringify(parts.payload)];
  const bytes = utf8(context).length + utf8(payload).length;
  if (bytes > MAX_KEPT_BYTES) return undefined;
  return { context, bytes, payload: hasMessage && parts.context.rawKey !== undefined ? undefined : payload };
}
