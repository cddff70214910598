import { dispatchInbound } from "../session/dispatch.ts";
import type { App } from "../types/app.ts";
import type { TriggerEntry } from "../types/trigger.ts";
import { triggerKey } from "../types/trigger.ts";
import { decide } from "./decide.ts";
import type { Admission, Arrival } from "./kind.ts";

/** What a sender is told. */
export type Answer =
  { status: "accepted" | "duplicate"; id: string; sessionId: string } | { status: "filtered"; reason?: string };

/** The way from any trigger to a session. Resolves once the message is stored, and throws if it could not be. */
export async function admit<Trigger extends TriggerEntry, Heard extends Arrival>(
  app: App,
  kind: Admission<Trigger, Heard>,
  entry: Trigger,
  arrival: Heard,
): Promise<Answer> {
  const decision = decide(kind, entry, arrival);
  if (decision.outcome === "filtered") {
    if (decision.threw) logFailedFilter(app, triggerKey(kind, entry), decision.reason);
    return { status: "filtered", reason: decision.reason };
  }
  const { message, handling } = decision;
  const status = await dispatchInbound(app, message, handling, { edgeCache: kind.edgeCache });
  return { status, id: message.id, sessionId: message.chatId };
}

/** The reason may quote outside text, so it is logged as JSON. */
export const logFailedFilter = (app: App, trigger: string, reason?: string): void =>
  console.warn(app.config.redact(`${trigger} did not match: ${JSON.stringify(reason)}`));
