import { dispatchInbound } from "../session/dispatch.ts";
import type { App } from "../types/app.ts";
import type { TriggerEntry } from "../types/trigger.ts";
import { triggerKey } from "../types/trigger.ts";
import { recordArrival } from "./arrivals/record.ts";
import type { Decision } from "./decide.ts";
import { decide } from "./decide.ts";
import type { Admission, Arrival } from "./kind.ts";
import { heardOf } from "./orders/match.ts";
import { screenUnstored } from "./orders/screen.ts";

/** The response to a sender. */
export type Answer =
  { status: "accepted" | "duplicate"; id: string; sessionId: string } | { status: "filtered"; reason?: string };

/** Passes an arrival from any trigger to its session. Resolves once the message is stored, or throws. */
export async function admit<Trigger extends TriggerEntry, Incoming extends Arrival>(
  app: App,
  kind: Admission<Trigger, Incoming>,
  entry: Trigger,
  arrival: Incoming,
): Promise<Answer> {
  const trigger = triggerKey(kind, entry);
  const decision = decide(kind, entry, arrival, app.config.timezone);
  if (decision.outcome === "filtered") {
    noteFiltered(app, trigger, entry, arrival, decision);
    await screenUnstored(app, kind, trigger, arrival);
    return { status: "filtered", reason: decision.reason };
  }
  const { message, handling } = decision;
  const heard = kind.trust === "outside" ? heardOf(kind, arrival) : undefined;
  const status = await dispatchInbound(app, message, { ...handling, heard }, { edgeCache: kind.edgeCache }).catch(
    async (error: unknown) => {
      // Some senders never try again, and the arrival did come.
      if (heard) await screenUnstored(app, kind, trigger, arrival);
      throw error;
    },
  );
  if (status === "accepted" && kind.trust === "outside") recordArrival(app, trigger, entry, arrival, decision);
  return { status, id: message.id, sessionId: message.chatId };
}

export function noteFiltered(
  app: App,
  trigger: string,
  entry: TriggerEntry,
  arrival: Arrival,
  decision: Decision & { outcome: "filtered" },
): void {
  // The reason may quote outside text, so it is logged as JSON.
  if (decision.filter?.failure) app.log("warn", `${trigger} did not match: ${JSON.stringify(decision.reason)}`);
  recordArrival(app, trigger, entry, arrival, decision);
}
