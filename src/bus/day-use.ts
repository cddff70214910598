import { dayIn } from "../lib/time.ts";
import { type BilledUsage, sumOf } from "../platform/meter.ts";
import type { Store } from "../platform/store.ts";
import { quotaText } from "../texts/alerts.ts";
import type { App } from "../types/app.ts";
import type { Quota } from "../types/status.ts";
import type { Alerts } from "./problems/alerts.ts";
import { quotasOf, routineUse } from "./quotas.ts";
import type { SessionList } from "./session-list.ts";

const ALERT_SHARE = 0.7;
const FREE_ROWS = 100_000;

interface Day {
  /** In UTC, by which Cloudflare counts. */
  day: string;
  used: BilledUsage;
  /** The quotas already alerted on. */
  alerted: string[];
}

/** Keeps today's billed usage in one row, and alerts when a Free quota is nearly used up. */
export class DayUse {
  constructor(
    private readonly app: App,
    private readonly store: Store,
    private readonly alerts: Alerts,
    private readonly sessions: SessionList,
  ) {}

  /** Adds the usage, plus the row that this call writes. */
  add(used: BilledUsage): void {
    const today = this.#today();
    this.#save({ ...today, used: sumOf(today.used, used, { rowsWritten: 1 }) });
  }

  /** Checks the quotas even if nothing was reported, since polling alone can reach the alert threshold. */
  review(): void {
    const today = this.#today();
    if (this.#newlyHigh(today).length > 0) this.#save(today);
  }

  quotas(): Quota[] {
    return this.app.config.plan === "local" ? [] : this.#estimate(this.#usedSoFar());
  }

  /** Whether half of the Free plan's daily row writes are used. */
  isShortOfRows(): boolean {
    return this.app.config.plan === "free" && (this.#usedSoFar().rowsWritten ?? 0) > FREE_ROWS / 2;
  }

  #usedSoFar(): BilledUsage {
    return sumOf(this.#today().used, this.app.platform.unreportedUsage?.() ?? {});
  }

  #save(today: Day): void {
    const high = this.#newlyHigh(today);
    for (const quota of high)
      this.alerts.notify("quota", {
        id: `quota:${quota.name}:${today.day}`,
        text: quotaText(quota, this.alerts.means()),
      });
    this.store.set("used", { ...today, alerted: [...today.alerted, ...high.map(({ name }) => name)] } satisfies Day);
  }

  #newlyHigh({ used, alerted }: Day): Quota[] {
    if (this.app.config.plan !== "free") return [];
    return this.#estimate(used).filter(({ name, share }) => share >= ALERT_SHARE && !alerted.includes(name));
  }

  #estimate(counted: BilledUsage): Quota[] {
    const { config, triggerKinds } = this.app;
    return quotasOf(sumOf(counted, routineUse(config, triggerKinds, this.sessions.visitsAMinute())));
  }

  #today(): Day {
    const day = dayIn("UTC", Date.now());
    const stored = this.store.get<Day>("used");
    return stored?.day === day ? stored : { day, used: {}, alerted: [] };
  }
}
