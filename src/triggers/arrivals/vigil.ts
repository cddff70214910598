import type { Config } from "../../config/load.ts";
import type { Work } from "../../durable/alarm-loop.ts";
import type { Reporter } from "../../events/reporter.ts";
import { checksum } from "../../lib/text.ts";
import { parseDuration } from "../../lib/time.ts";
import { localTime } from "../../lib/zone.ts";
import type { Store } from "../../platform/store.ts";
import type { ArrivalRecord } from "../../types/arrivals.ts";
import type { Problem } from "../../types/problem.ts";
import type { Trigger } from "../entries.ts";
import type { Table } from "./table.ts";

/** What is known of one trigger. */
interface Signs {
  /** Under the secret with this checksum, a delivery has passed, unless there is a `mismatch`. */
  secret?: { checksum: string; mismatch?: string };
  /** `since` is when `expectEvery` was first seen, or a later accepted arrival. It is moved only when it runs out. */
  expected?: { since: number; isMissed?: boolean };
}

const secretOf = ({ kind, entry }: Trigger): string => checksum(JSON.stringify(kind.secretsOf?.(entry) ?? []));

/** Finds the problems that show only in what arrives: a secret that does not match, and silence. */
export class Vigil {
  readonly #signs: Record<string, Signs>;

  /** `triggers` are those that can hear now. */
  constructor(
    private readonly config: Config,
    private readonly triggers: Trigger[],
    private readonly store: Store,
    private readonly table: Table,
    private readonly reporter: Reporter,
  ) {
    const stored = store.get<Record<string, Signs>>("signs") ?? {};
    this.#signs = Object.fromEntries(
      triggers.map((trigger) => [trigger.key, underToday(trigger, stored[trigger.key])]),
    );
    this.#review();
  }

  note({ trigger: key, outcome, proof, reason, at }: ArrivalRecord): void {
    const trigger = this.triggers.find((each) => each.key === key);
    const signs = this.#signs[key];
    if (!trigger || !signs) return;
    const before = JSON.stringify(signs);
    if (proof === "held") signs.secret = { checksum: secretOf(trigger) };
    // Once a delivery has passed, a mismatch is a stranger's, who must not be able to raise an alert.
    if (proof === "mismatch") signs.secret ??= { checksum: secretOf(trigger), mismatch: reason };
    if (outcome === "accepted" && signs.expected?.isMissed) signs.expected = { since: at };
    if (JSON.stringify(signs) !== before) this.#report({ isMended: true });
  }

  work(): Work | undefined {
    const due = Math.min(...this.triggers.map((trigger) => this.#deadline(trigger)));
    return due === Infinity ? undefined : { lane: "expect", due, run: async () => this.#review() };
  }

  /** Call before arrivals are deleted, since `expectEvery` may be longer than they are kept. */
  catchUp(): void {
    for (const trigger of this.triggers) this.#catchUp(trigger);
    this.#review();
  }

  #catchUp({ key }: Trigger): void {
    const expected = this.#signs[key]?.expected;
    if (expected && !expected.isMissed) expected.since = this.table.lastAccepted(key, expected.since) ?? expected.since;
  }

  #deadline({ key, entry }: Trigger): number {
    const expected = this.#signs[key]?.expected;
    return expected && !expected.isMissed ? expected.since + parseDuration(entry.expectEvery ?? "") : Infinity;
  }

  #review(): void {
    for (const trigger of this.triggers) {
      if (this.#deadline(trigger) <= Date.now()) this.#catchUp(trigger);
      const expected = this.#signs[trigger.key]?.expected;
      if (expected && this.#deadline(trigger) <= Date.now()) expected.isMissed = true;
    }
    this.#report({ isMended: false });
  }

  #report(ending: { isMended: boolean }): void {
    const problems = this.triggers.flatMap((trigger) => this.#problemOf(trigger) ?? []);
    this.store.transaction(() => {
      this.store.set("signs", this.#signs);
      this.reporter.closeAll((open) => !problems.some(({ subject }) => subject === open), ending);
      for (const problem of problems) this.reporter.open(problem);
    });
  }

  /** A wrong secret comes first, as it explains a silence. */
  #problemOf({ key: subject, kind, entry }: Trigger): Problem | undefined {
    const { secret, expected } = this.#signs[subject] ?? {};
    const { credentials, timezone } = this.config;
    if (secret?.mismatch) {
      const ours = credentials[`${kind.list.key}:${entry.id}`]?.join(" or ") ?? "the secret in openclaw.json";
      const cause = `deliveries are refused, and none has passed under this secret: ${secret.mismatch}`;
      const fix = `make the secret at the sender the same as ${ours}, then have it send the refused deliveries again`;
      return { subject, kind: "setup", code: "bad_signature", cause, fix };
    }
    if (!expected?.isMissed) return undefined;
    const since = `${localTime(expected.since, timezone).slice(0, 16)} ${timezone}`;
    const cause = `nothing has been accepted since ${since}, and expectEvery is ${entry.expectEvery}`;
    const fix = `check its source, and see what was filtered or refused with \`rouse arrivals list --trigger ${subject}\``;
    return { subject, kind: "setup", code: "silence", cause, fix };
  }
}

/** What still holds under today's config. */
function underToday(trigger: Trigger, { secret, expected }: Signs = {}): Signs {
  const { expectEvery } = trigger.entry;
  const since = expected?.since ?? Date.now();
  const isMissed = expected?.isMissed && since + parseDuration(expectEvery ?? "") <= Date.now();
  return {
    secret: secret?.checksum === secretOf(trigger) ? secret : undefined,
    expected: expectEvery ? { since, isMissed: isMissed || undefined } : undefined,
  };
}
