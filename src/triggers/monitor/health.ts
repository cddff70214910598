import type { Config } from "../../config/load.ts";
import { checksum } from "../../lib/text.ts";
import { parseDuration } from "../../lib/time.ts";
import { localTime } from "../../lib/zone.ts";
import type { ArrivalRecord, ProofResult } from "../../types/arrivals.ts";
import type { Problem } from "../../types/problem.ts";
import type { Trigger } from "../entries.ts";

/** The clock of `expectEvery`. It runs from the last accepted arrival, or else from when the key was first seen. */
export interface Expected {
  since: number;
  lastAt?: number;
  /** The time since then in which the trigger could not poll. */
  pausedMs?: number;
  isMissed?: boolean;
}

/** A trigger's health, as its arrivals show it. Each `checksum` identifies the settings that a part applies to. */
export interface TriggerHealth {
  /** A delivery has passed under this secret, unless there is a `refusal`. */
  secret?: { checksum: string; refusal?: { proof: ProofResult; reason?: string } };
  /** `failures` counts consecutive failures. `error` is set once there are too many. */
  filter?: { checksum: string; hasWorked?: boolean; failures: number; error?: string };
  expected?: Expected;
}

/**
 * How many failures in a row make a filter a problem. A missing field gets more of them, because many senders mix
 * kinds of payload on one hook.
 */
const FAILURE_LIMITS = {
  error: { untried: 1, hasWorked: 3 },
  missing_field: { untried: 3, hasWorked: 25 },
};

const secretOf = ({ kind, entry }: Trigger): string => checksum(JSON.stringify(kind.secretsOf?.(entry) ?? []));
const filterOf = ({ entry }: Trigger): string =>
  checksum(JSON.stringify([entry.when, entry.rules?.map(({ when }) => when)]));

export const startOf = ({ since, lastAt }: Expected): number => lastAt ?? since;

export const deadlineOf = ({ entry }: Trigger, expected: Expected): number =>
  startOf(expected) + parseDuration(entry.expectEvery ?? "") + (expected.pausedMs ?? 0);

/** The parts that still apply under the current config. */
export function underConfig(trigger: Trigger, { secret, filter, expected }: TriggerHealth = {}): TriggerHealth {
  const clock = expected ?? { since: Date.now() };
  const isMissed = (clock.isMissed && deadlineOf(trigger, clock) <= Date.now()) || undefined;
  return {
    secret: secret?.checksum === secretOf(trigger) ? secret : undefined,
    filter: filter?.checksum === filterOf(trigger) ? filter : undefined,
    expected: trigger.entry.expectEvery ? { ...clock, isMissed } : undefined,
  };
}

export function afterArrival(trigger: Trigger, health: TriggerHealth, record: ArrivalRecord): TriggerHealth {
  const { expected } = health;
  const isLatest = expected && record.outcome === "accepted" && record.at > (expected.lastAt ?? 0);
  return {
    secret: secretAfter(trigger, health.secret, record),
    filter: filterAfter(trigger, health.filter, record),
    expected: isLatest ? { since: expected.since, lastAt: record.at } : expected,
  };
}

function secretAfter(trigger: Trigger, known: TriggerHealth["secret"], record: ArrivalRecord): TriggerHealth["secret"] {
  const { outcome, proof, reason } = record;
  if (!proof) return known;
  if (outcome !== "refused") return { checksum: secretOf(trigger) };
  // Once a delivery has passed, refusals raise no alert, since a stranger could cause them.
  if (known && !known.refusal) return known;
  // A refusal of a verified request is more informative than a stranger's.
  if (known && (proof !== "held" || known.refusal?.proof === "held")) return known;
  return { checksum: secretOf(trigger), refusal: { proof, reason } };
}

function filterAfter(trigger: Trigger, known: TriggerHealth["filter"], record: ArrivalRecord): TriggerHealth["filter"] {
  if (!record.filter) return known;
  const { failure, error } = record.filter;
  if (!failure) return { checksum: filterOf(trigger), hasWorked: true, failures: 0 };
  if (known?.error) return known;
  const failures = (known?.failures ?? 0) + 1;
  const limit = FAILURE_LIMITS[failure][known?.hasWorked ? "hasWorked" : "untried"];
  return { ...known, checksum: filterOf(trigger), failures, error: failures >= limit ? error : undefined };
}

/** Refusals and a failing filter come first, because either explains a silence. */
export function problemOf(config: Config, trigger: Trigger, health: TriggerHealth): Problem | undefined {
  const { key: subject, kind, entry } = trigger;
  const { secret, filter, expected } = health;
  const problem = (code: string, cause: string, fix: string): Problem => ({ subject, kind: "setup", code, cause, fix });
  if (secret?.refusal) {
    const { proof, reason } = secret.refusal;
    const ours = config.credentials[`${kind.list.key}:${entry.id}`]?.join(" or ") ?? "the secret in openclaw.json";
    const remedy =
      entry.off?.fix ??
      (proof === "mismatch" ? `make the secret at the sender the same as ${ours}` : "remove that cause");
    return problem(
      proof === "mismatch" ? "bad_signature" : `refused_${proof}`,
      `deliveries are refused, and none has passed${entry.off ? "" : " under this secret"}: ${reason}`,
      `${remedy}, then have the sender send the refused deliveries again`,
    );
  }
  if (filter?.error) {
    return problem(
      "filter_fails",
      `its filter keeps failing: ${filter.error}`,
      `correct the filter, then run \`rouse arrivals replay --trigger ${subject} --outcome filtered\``,
    );
  }
  if (!expected?.isMissed) return undefined;
  const since = `${localTime(startOf(expected), config.timezone).slice(0, 16)} ${config.timezone}`;
  const cause = `nothing has been accepted since ${since}, and expectEvery is ${entry.expectEvery}`;
  if (entry.off) return problem("silence", `${cause}; it is off: ${entry.off.cause}`, entry.off.fix);
  const fix = `check its source, and see what was filtered or refused with \`rouse arrivals list --trigger ${subject}\``;
  return problem("silence", cause, fix);
}
