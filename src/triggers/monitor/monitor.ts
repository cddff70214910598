import type { Work } from "../../durable/alarm-loop.ts";
import type { Reporter } from "../../events/reporter.ts";
import { MINUTE } from "../../lib/time.ts";
import type { Store } from "../../platform/store.ts";
import type { App } from "../../types/app.ts";
import type { ArrivalRecord } from "../../types/arrivals.ts";
import type { PauseSpan } from "../../types/pause.ts";
import { isAbout } from "../../types/subject.ts";
import type { Trigger } from "../entries.ts";
import type { Expected, TriggerHealth } from "./health.ts";
import { afterArrival, deadlineOf, problemOf, startOf, underConfig } from "./health.ts";

const PREFIX = "health:";
/** An ongoing pause is assumed to last this much longer. The monitor then checks again. */
const PAUSE_RECHECK = 10 * MINUTE;

/** Watches and mailboxes poll their source, and stop while Rouse is paused. */
const polls = ({ kind }: Trigger): boolean => Boolean(kind.poll ?? kind.tick);

const pausedSince = (start: number, pauses: PauseSpan[]): number =>
  pauses.reduce((sum, { from, to = Date.now() + PAUSE_RECHECK }) => sum + Math.max(to - Math.max(from, start), 0), 0);

/** Keeps each enabled trigger's health, and opens and closes the problems that follow from it. */
export class TriggerMonitor {
  constructor(
    private readonly app: App,
    private triggers: Trigger[],
    private readonly store: Store,
    private readonly reporter: Reporter,
  ) {
    this.setTriggers(triggers);
  }

  /** Forgets the health of any other trigger. */
  setTriggers(triggers: Trigger[]): void {
    const { store, reporter } = this;
    this.triggers = triggers;
    const isGone = (key: string): boolean => !triggers.some((trigger) => trigger.key === key);
    store.transaction(() => {
      for (const { key } of store.all<{ key: string }>("SELECT key FROM meta WHERE key GLOB ?", `${PREFIX}*`))
        if (isGone(key.slice(PREFIX.length))) store.set(key, undefined);
      reporter.closeAll((subject) => isAbout(subject, "trigger") && isGone(subject), { recovered: false });
      for (const trigger of triggers) this.#save(trigger, underConfig(trigger, this.#healthOf(trigger)));
    });
  }

  note(records: ArrivalRecord[]): void {
    for (const trigger of this.triggers) {
      const own = records.filter((record) => record.trigger === trigger.key);
      if (own.length === 0) continue;
      const health = own.reduce((known, record) => afterArrival(trigger, known, record), this.#healthOf(trigger));
      this.#save(trigger, health, { recovered: true });
    }
  }

  /** The clocks of `expectEvery`, for an export. */
  clocks(): Record<string, Expected | undefined> {
    return Object.fromEntries(this.triggers.map((trigger) => [trigger.key, this.#healthOf(trigger).expected]));
  }

  /** Merges in another host's clock. True if that changed anything. */
  importClock(key: string, given: Partial<Expected>): boolean {
    const trigger = this.triggers.find((each) => each.key === key);
    const health = trigger && this.#healthOf(trigger);
    if (!trigger || !health?.expected) return false;
    const known = health.expected;
    const since = Math.min(known.since, given.since ?? Infinity);
    const expected = { since, lastAt: Math.max(known.lastAt ?? 0, given.lastAt ?? 0) || undefined };
    if (startOf(expected) === startOf(known)) return false;
    this.#save(trigger, { ...health, expected });
    return true;
  }

  work(): Work | undefined {
    const due = Math.min(...this.triggers.map((trigger) => this.#deadline(trigger)));
    return due === Infinity ? undefined : { lane: "expect", due, run: () => this.#checkSilence() };
  }

  async #checkSilence(): Promise<void> {
    const late = this.triggers.filter((trigger) => this.#deadline(trigger) <= Date.now());
    const pauses = late.some(polls) ? await this.app.object("bus").pauses() : [];
    for (const trigger of late) {
      const { expected: known, ...rest } = this.#healthOf(trigger);
      if (!known) continue;
      const expected = { ...known, pausedMs: polls(trigger) ? pausedSince(startOf(known), pauses) : 0 };
      const isMissed = deadlineOf(trigger, expected) <= Date.now() || undefined;
      this.store.transaction(() => this.#save(trigger, { ...rest, expected: { ...expected, isMissed } }));
    }
  }

  #deadline(trigger: Trigger): number {
    const expected = trigger.entry.expectEvery ? this.#healthOf(trigger).expected : undefined;
    return expected && !expected.isMissed ? deadlineOf(trigger, expected) : Infinity;
  }

  #healthOf({ key }: Trigger): TriggerHealth {
    return this.store.get(PREFIX + key) ?? {};
  }

  #save(trigger: Trigger, health: TriggerHealth, ending = { recovered: false }): void {
    this.store.set(PREFIX + trigger.key, Object.values(health).some(Boolean) ? health : undefined);
    const problem = problemOf(this.app.config, trigger, health);
    if (problem) this.reporter.open(problem);
    else this.reporter.close(trigger.key, ending);
  }
}
