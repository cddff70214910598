import type { Handling, InboundMessage } from "../types/message.ts";
import type { TriggerEntry } from "../types/trigger.ts";
import { triggerKey } from "../types/trigger.ts";
import type { Verdict } from "./filter.ts";
import { testFilter } from "./filter.ts";
import type { Admission, Arrival } from "./kind.ts";
import { render } from "./template.ts";

/** A message, ready for `dispatchInbound`. */
interface Composed {
  message: InboundMessage;
  handling: Handling;
}

export type Decision = ({ outcome: "accepted" } & Composed) | ({ outcome: "filtered" } & Omit<Verdict, "matched">);

const MAX_SESSION_ID = 128;

/** What becomes of an arrival: filter, rules, template, session. It reads nothing else, and stores nothing. */
export function decide<Trigger extends TriggerEntry, Heard extends Arrival>(
  kind: Admission<Trigger, Heard>,
  entry: Trigger,
  arrival: Heard,
): Decision {
  const screening = kind.screen?.(entry, arrival) ?? { matched: true };
  const { matched, reason, threw } = screening.matched ? testFilter(entry.when, arrival.scope) : screening;
  if (!matched) return { outcome: "filtered", reason, threw };
  return { outcome: "accepted", ...compose(kind, { ...entry, ...screening.rule }, arrival) };
}

/** The message that an arrival makes, whatever the filters say. */
export function compose<Trigger extends TriggerEntry, Heard extends Arrival>(
  kind: Admission<Trigger, Heard>,
  entry: Trigger,
  arrival: Heard,
): Composed {
  const { messageTemplate, sessionId, agent, replyTo, digest } = entry;
  const { scope, timestamp, raw } = arrival;
  const trigger = triggerKey(kind, entry);
  const { text, outside, warnings } = messageTemplate
    ? render(messageTemplate, scope)
    : kind.defaultText(entry, arrival);
  const session = render(sessionId ?? trigger, scope);
  const label = kind.label?.(arrival) ?? { id: `${trigger}:${arrival.id}`, channel: `internal:${kind.name}` };
  const chatId = session.outside.length > 0 ? tame(session.text) : session.text;
  return {
    message: { ...label, peerId: "system", chatId, text, timestamp, raw },
    handling: {
      trigger,
      agent,
      replyTo,
      digest,
      skills: entry.skills ?? (kind.trust === "owner" ? undefined : []),
      outside,
      warnings: [...warnings, ...session.warnings.map((warning) => `sessionId: ${warning}`)],
      ...arrival.handling,
    },
  };
}

/** Keeps an id that a sender filled in short and printable. The checksum keeps different ones apart. */
function tame(id: string): string {
  if (id.length <= MAX_SESSION_ID && !/\p{C}/u.test(id)) return id;
  let checksum = 0x811c9dc5;
  for (let at = 0; at < id.length; at++) checksum = Math.imul(checksum ^ id.charCodeAt(at), 0x01000193);
  const suffix = `~${(checksum >>> 0).toString(16).padStart(8, "0")}`;
  return id.slice(0, MAX_SESSION_ID - suffix.length).replace(/\p{C}/gu, "_") + suffix;
}
