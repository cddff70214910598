import { RouseError } from "../../lib/errors.ts";
import { iso } from "../../lib/time.ts";
import { dispatchInbound } from "../../session/dispatch.ts";
import type { App } from "../../types/app.ts";
import type { ArrivalView } from "../../types/arrivals.ts";
import type { Answer } from "../admit.ts";
import { compose, decide } from "../decide.ts";
import { outsideTriggers, storedTriggers, type Trigger } from "../entries.ts";
import { TRIGGER_KINDS } from "../index.ts";
import { matchRule } from "../rules.ts";
import { join } from "./context.ts";

export interface ReplayOptions {
  /** Bypasses the filter. */
  force?: boolean;
  /** Does nothing if the arrival already has a message. */
  once?: boolean;
}

/** Creates a message from a stored arrival, under the current config. A replay is not recorded as an arrival. */
export async function replay(app: App, stored: ArrivalView, { force, once }: ReplayOptions): Promise<Answer> {
  const { timezone } = app.config;
  const { sessionId, messageId } = stored.replayedAs ?? stored;
  if (once && sessionId && messageId) return { status: "duplicate", id: messageId, sessionId };
  const isIts = ({ key }: Trigger): boolean => key === stored.trigger;
  const trigger =
    outsideTriggers(app.config, TRIGGER_KINDS).find(isIts) ??
    storedTriggers(await app.object("arrivals").storedWatches(), TRIGGER_KINDS).find(isIts);
  if (!trigger?.entry.enabled) {
    const cause = `the trigger ${stored.trigger} is ${trigger ? "disabled" : "gone from the config"}`;
    throw new RouseError("no_trigger", cause, { status: 409, fix: `${trigger ? "enable it" : "put it back"} first` });
  }
  if (!stored.context) {
    throw new RouseError("not_kept", `its payload was not kept: ${whyNotKept(stored)}`, {
      status: 409,
      fix: "have the sender send it again",
    });
  }
  const { kind, entry } = trigger;
  const original = join(stored.context, stored.payload);
  const decision = decide(kind, entry, original, timezone);
  if (decision.outcome === "filtered" && !force) return { status: "filtered", reason: decision.reason };

  const { rule } = matchRule(kind, entry, original, timezone);
  const arrival = (kind.lacks?.(entry, original, rule) && (await kind.complete?.(entry, original))) || original;
  const { message, handling } = compose(kind, entry, arrival, rule);
  const send = async (id: string): Promise<Exclude<Answer, { status: "filtered" }>> => {
    const status = await dispatchInbound(app, { ...message, id, timestamp: iso(Date.now()) }, handling);
    return { status, id, sessionId: message.chatId };
  };
  const again = (): Promise<Answer> => send(`${message.id}:replay:${crypto.randomUUID().slice(0, 8)}`);
  if (messageId) return again();
  // The first replay uses the original message id, so that a resend from the sender is a duplicate.
  const first = await send(message.id);
  const made = { sessionId: first.sessionId, messageId: first.id };
  // Ignore errors: the message is already stored, and an error would make the owner replay it again.
  await Promise.allSettled([app.object("arrivals").noteReplay(Number(stored.id), made)]);
  return once || first.status === "accepted" ? first : again();
}

export function whyNotKept({ outcome, count }: ArrivalView): string {
  if (outcome === "refused") return "a refused request is only counted";
  return count
    ? "only counted, by keepFiltered or past the trigger's daily cap"
    : "over 1 MB, or deleted with its message";
}
