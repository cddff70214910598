// Tests an arrival against a mute or a follow-up. Previews and live arrivals both use these pure functions.

import type { Heard } from "../../types/message.ts";
import type { FollowUpRule } from "../../types/orders.ts";
import { payloadRoot } from "../arrivals/context.ts";
import type { Verdict } from "../filter.ts";
import { testFilter } from "../filter.ts";
import type { Admission, Arrival } from "../kind.ts";
import { filterScope } from "../rules.ts";

/** An arrival, ready to be tested. `scope` is unset if its payload was not kept. */
export type Candidate = Pick<Heard, "isFolded" | "isEcho"> & { scope?: object };

type Kind = Pick<Admission, "filterScope" | "isEcho">;

export function candidateOf(kind: Kind, arrival: Arrival, timezone: string): Candidate {
  return { scope: filterScope(kind, arrival, timezone), isFolded: arrival.isFolded, isEcho: kind.isEcho?.(arrival) };
}

export function heardOf(kind: Kind, arrival: Arrival): Heard {
  const root = payloadRoot(arrival);
  const scope = kind.filterScope?.(arrival) ?? arrival.scope;
  const isInRaw = root in arrival.raw || "payloadOmitted" in arrival.raw;
  const flags = { isFolded: arrival.isFolded, isEcho: kind.isEcho?.(arrival) || undefined };
  return isInRaw ? { scope: { ...scope, [root]: null }, inRaw: root, ...flags } : { scope, ...flags };
}

/** The reverse of `heardOf`. */
export function candidateIn(heard: Heard, rawJson: () => string, timestamp: string, timezone: string): Candidate {
  const { inRaw, isFolded, isEcho } = heard;
  const raw = inRaw === undefined ? {} : JSON.parse(rawJson());
  if (inRaw !== undefined && !(inRaw in raw)) return { isFolded, isEcho };
  const scope = inRaw === undefined ? heard.scope : { ...heard.scope, [inRaw]: raw[inRaw] };
  return { scope: filterScope({}, { id: "", timestamp, scope, raw }, timezone), isFolded, isEcho };
}

/** A mute that throws mutes nothing. Nor does a `when` mute many items for the sake of the first. */
export function testMute(when: string | undefined, { scope, isFolded }: Candidate): Verdict {
  if (when === undefined) return { matched: true };
  return scope && !isFolded ? testFilter(when, scope) : { matched: false };
}

export const NOT_KEPT = "some of what arrived was not kept";

/** The top fields that `when` names and this payload has. */
export function namedFieldsIn(when: string, { scope }: Candidate): string[] {
  return [...when.matchAll(/(?<![\w.])(payload|data)\.(\w+)/g)].flatMap(([, root = "", name = ""]) =>
    Object.hasOwn(Object(Object(scope)[root]), name) ? name : [],
  );
}

/** A sender's kinds of payload differ in their top fields. Any other missing field may be misspelt. */
const isOtherKind = ({ knownFields = [] }: FollowUpRule, { failure, reason = "" }: Verdict): boolean =>
  failure === "missing_field" && knownFields.some((name) => reason.endsWith(`: ${name}`));

/** `doubt` is set if the arrival may have met the follow-up. */
export function testFollowUp(rule: FollowUpRule, { scope, isFolded, isEcho }: Candidate): Verdict & { doubt?: string } {
  if (isEcho) return { matched: false };
  if (!scope) return { matched: false, doubt: NOT_KEPT };
  const verdict = testFilter(rule.when, scope);
  if (verdict.matched) return verdict;
  if (verdict.failure && !isOtherKind(rule, verdict))
    return { ...verdict, doubt: "its rule failed on something that arrived" };
  return isFolded ? { ...verdict, doubt: "too many items arrived at once to test each" } : verdict;
}
