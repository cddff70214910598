import { checksum, concat, own } from "../lib/text.ts";
import type { FilterRun } from "../types/arrivals.ts";
import type { Handling, InboundMessage } from "../types/message.ts";
import type { Rule, TriggerEntry } from "../types/trigger.ts";
import { ruleKey, triggerKey } from "../types/trigger.ts";
import type { Verdict } from "./filter.ts";
import { testFilter } from "./filter.ts";
import type { Admission, Arrival } from "./kind.ts";
import { filterScope, matchRule } from "./rules.ts";
import { render } from "./template.ts";

interface Composed {
  message: InboundMessage;
  handling: Handling;
}

export type Decision = (({ outcome: "accepted" } & Composed) | { outcome: "filtered"; reason?: string }) & {
  /** Unset if the trigger has no `when`, or the arrival did not get that far. */
  filter?: FilterRun;
};

const MAX_SESSION_ID = 128;

/** Decides what becomes of an arrival: filter, rules, template, session. It is a pure function. */
export function decide<Trigger extends TriggerEntry, Incoming extends Arrival>(
  kind: Admission<Trigger, Incoming>,
  entry: Trigger,
  arrival: Incoming,
  timezone = "UTC",
): Decision {
  const screening = kind.screen?.(entry, arrival);
  if (screening && !screening.matched) return { outcome: "filtered", reason: screening.reason };
  if (entry.when) {
    const verdict = testFilter(entry.when, filterScope(kind, arrival, timezone));
    if (!verdict.matched) return { outcome: "filtered", reason: verdict.reason, filter: runOf(entry, [verdict]) };
  }
  const { rule, failures } = matchRule(kind, entry, arrival, timezone);
  if (!rule) {
    const reason = ["no rule matches", ...failures.map((each) => each.reason)].join("; ");
    return { outcome: "filtered", reason, filter: runOf(entry, failures) };
  }
  // An earlier rule that lacks a field was written for another kind of payload.
  const errors = failures.filter(({ failure }) => failure === "error");
  return { outcome: "accepted", ...compose(kind, entry, arrival, rule), filter: runOf(entry, errors) };
}

function runOf({ when, rules }: TriggerEntry, verdicts: Verdict[]): FilterRun | undefined {
  if (!when && !rules?.some((rule) => rule.when)) return undefined;
  const failed = verdicts.find(({ failure }) => failure === "error") ?? verdicts.find(({ failure }) => failure);
  return { failure: failed?.failure, error: failed?.reason };
}

/** The message that an arrival makes, whatever the filters say. */
export function compose<Trigger extends TriggerEntry, Incoming extends Arrival>(
  kind: Admission<Trigger, Incoming>,
  entry: Trigger,
  arrival: Incoming,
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
      ...(entry.source && { isStored: true, history: entry.history }),
      ...kind.handling?.(entry, arrival),
      ...arrival.handling,
      warnings: [...warnings, ...session.warnings, ...(arrival.handling?.warnings ?? [])],
    },
  };
}

/** Falls back to the default if a template value is missing, or unrelated messages would share one session. */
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
