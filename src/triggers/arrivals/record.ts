import { utf8 } from "../../lib/bytes.ts";
import { checksum, clip, MAX_TEXT } from "../../lib/text.ts";
import type { App } from "../../types/app.ts";
import type { ArrivalRecord, ProofResult, Routing } from "../../types/arrivals.ts";
import { destinationOf } from "../../types/destination.ts";
import type { Envelope } from "../../types/message.ts";
import type { TriggerEntry } from "../../types/trigger.ts";
import type { Decision } from "../decide.ts";
import type { Arrival } from "../kind.ts";
import { ArrivalBatcher } from "./batcher.ts";
import { payloadRoot, split } from "./context.ts";
import { sourceSettings } from "./source.ts";
import { titleOf } from "./title.ts";

/** As much as a session keeps of a payload. */
const MAX_KEPT_BYTES = 1_000_000;
const MAX_REASON = 1000;
const MAX_EVENT = 200;
const MAX_TITLE = 200;

/** All requests and objects of an isolate share it, so that a burst shares its calls and commits. */
const batcher = new ArrivalBatcher();

export function recordArrival(
  app: App,
  trigger: string,
  entry: TriggerEntry,
  arrival: Arrival,
  decision: Decision,
): void {
  const { event = payloadRoot(arrival) } = arrival.scope as { event?: unknown };
  const isCounted = decision.outcome === "filtered" && entry.keepFiltered === false;
  const { filter } = decision;
  batcher.add(app, {
    ...stamp(trigger),
    event: clip(String(event), MAX_EVENT),
    title: isCounted ? undefined : titleFor(app, arrival),
    outcome: decision.outcome,
    proof: arrival.isProven ? "held" : undefined,
    filter: filter && { ...filter, error: filter.error && reasonOf(app, filter.error) },
    ...(decision.outcome === "accepted"
      ? { routing: routingOf(app, decision) }
      : { reason: reasonOf(app, decision.reason) }),
    ...(isCounted ? { count: 1 } : { kept: keptOf(app, entry, arrival, decision.outcome === "accepted") }),
  });
}

/** Counts a refused request. Unless the request was verified, `reason` must not quote it. */
export function recordRefusal(app: App, trigger: string, reason: string, proof?: ProofResult): void {
  batcher.add(app, {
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
  const { model, price } = Object(app.config.agents.find(({ id }) => id === agent));
  return {
    sessionId: message.chatId,
    messageId: message.id,
    agent,
    model,
    price,
    channels: targets.map(({ channel }) => channel),
    digest: handling.digest,
    textChecksum: checksum(clip(message.text, MAX_TEXT)),
  };
}

const stamp = (trigger: string): Pick<ArrivalRecord, "key" | "trigger" | "at"> => ({
  key: crypto.randomUUID(),
  trigger,
  at: Date.now(),
});

const reasonOf = (app: App, reason = ""): string => clip(app.config.redact(reason), MAX_REASON);

function titleFor(app: App, arrival: Arrival): string {
  const title = app.config.redact(titleOf(Reflect.get(arrival.scope, payloadRoot(arrival))));
  return clip(title.trim(), MAX_TITLE).replace(/\s+/g, " ");
}

function keptOf(app: App, entry: TriggerEntry, arrival: Arrival, hasMessage: boolean): ArrivalRecord["kept"] {
  // The payload is too large even to measure.
  if ("payloadOmitted" in arrival.raw) return undefined;
  const parts = split(arrival);
  const context = JSON.stringify({ ...parts.context, source: sourceSettings(app.config, entry) });
  const payload = hasMessage && parts.context.rawKey !== undefined ? undefined : JSON.stringify(parts.payload);
  const measured = (): number => utf8(payload ?? JSON.stringify(parts.payload)).length;
  // A payload that its message keeps is not serialized again only to learn its size.
  const bytes = utf8(context).length + (payload === undefined ? (arrival.bytes ?? measured()) : measured());
  return bytes > MAX_KEPT_BYTES ? undefined : { context, bytes, payload };
}
