import { checksum, concat, own } from "../lib/text.ts";
import type { Handling, InboundMessage } from "../types/message.ts";
import type { Rule, TriggerEntry } from "../types/trigger.ts";
import { ruleKey, triggerKey } from "../types/trigger.ts";
import type { Verdict } from "./filter.ts";
import { testFilter } from "./filter.ts";
import type { Admission, Arrival } from "./kind.ts";
import { filterScope, matchRule } from "./rules.ts";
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
  timezone = "UTC",
): Decision {
  const screening: Verdict = kind.screen?.(entry, arrival) ?? { matched: true };
  const { matched, reason, threw } =
    screening.matched && entry.when ? testFilter(entry.when, filterScope(kind, arrival, timezone)) : screening;
  if (!matched) return { outcome: "filtered", reason, threw };
  const { rule, errors } = matchRule(kind, entry, arrival, timezone);
  if (rule) return { outcome: "accepted", ...compose(kind, entry, arrival, rule) };
  return { outcome: "filtered", reason: ["no rule matches", ...errors].join("; "), threw: errors.length > 0 };
}

/** The message that an arrival makes, whatever the filters say. */
export function compose<Trigger extends TriggerEntry, Heard extends Arrival>(
  kind: Admission<Trigger, Heard>,
  entry: Trigger,
  arrival: Heard,
  rule?: Rule,
): Composed {
  const { messageTemplate, sessionId, agent, replyTo, digest } = { ...entry, ...rule };
  const { scope, timestamp, raw } = arrival;
  const trigger = triggerKey(kind, entry);
  const { warnings, ...rendered } =
    messageTemplate && !arrival.isFolded ? render(messageTemplate, scope) : kind.defaultText(entry, arrival);
  const { notes = [], files } = kind.enclosures?.(entry, arrival) ?? {};
  const { text, outside } = concat([rendered, ...notes.flatMap((note) => [own("\n"), note])]);
  const session = sessionOf(sessionId, scope, trigger);
  const label = kind.label?.(arrival) ?? { id: `${trigger}:${arrival.id}`, channel: `internal:${kind.name}` };
  return {
    message: { ...label, peerId: "system", chatId: session.id, text, timestamp, raw },
    handling: {
      trigger,
      rule: rule && entry.rules?.length ? ruleKey(rule) : undefined,
      agent,
      replyTo,
      digest,
      isTopic: session.isFilledIn || undefined,
      skills: entry.skills ?? (kind.trust === "owner" ? undefined : []),
      outside,
      files,
      ...arrival.handling,
      warnings: [...warnings, ...session.warnings, ...(arrival.handling?.warnings ?? [])],
    },
  };
}

/** A template with a value missing would put unrelated messages into one session under a stump of a name. */
function sessionOf(
  template: string | undefined,
  scope: object,
  standard: string,
): { id: string; isFilledIn?: boolean; warnings: string[] } {
  const { text, outside, blanks = [] } = render(template ?? standard, scope);
  const isFilledIn = outside.length > 0;
  if (blanks.length === 0) return { id: isFilledIn ? tame(text) : text, isFilledIn, warnings: [] };
  return {
    id: standard,
    warnings: blanks.map((name) => `sessionId: {${name}} has no value, so it went to ${standard}`),
  };
}

/** Keeps an id that a sender filled in short and printable. The checksum keeps different ones apart. */
function tame(id: string): string {
  if (id.length <= MAX_SESSION_ID && !/\p{C}/u.test(id)) return id;
  const suffix = `~${checksum(id)}`;
  return id.slice(0, MAX_SESSION_ID - suffix.length).replace(/\p{C}/gu, "_") + suffix;
}
