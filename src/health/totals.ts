import type { Log } from "../events/log.ts";
import { dayIn } from "../lib/time.ts";
import type { Store } from "../platform/store.ts";
import type { App } from "../types/app.ts";
import type { BusEvent, MessageEnded } from "../types/event.ts";
import type { Health } from "../types/objects.ts";
import type { Stats } from "../types/status.ts";
import type { Alerts } from "./alerts.ts";
import { addToTraffic, estimateQuotas, quotaAlerts, type Traffic } from "./quotas.ts";

type Sums = Stats & { usage?: Traffic };

const KEPT_DAYS = 30;
/** The totals are one row, so the names in it are capped; further ones are counted under `OTHER`. */
const MAX_NAMES = 500;
const OTHER = "(other)";

/** What has happened so far, by event, trigger and day. A summary of the log, which outlasts its events. */
export class Totals {
  constructor(
    private readonly app: App,
    private readonly store: Store,
    private readonly log: Log,
    alerts: Alerts,
  ) {
    log.onRollUp(() => {
      const sums = this.#sums();
      const hasQuotas = app.config.plan === "free";
      const due = hasQuotas ? quotaAlerts(store.get<Sums>("totals")?.usage, sums.usage) : [];
      for (const notification of due) alerts.notify("quota", notification);
      store.set("totals", sums);
    });
  }

  stats(): Stats {
    const { usage, ...stats } = this.#sums();
    return stats;
  }

  health(): Omit<Health, "problems"> {
    const { triggers, usage } = this.#sums();
    return { triggers, quotas: this.app.config.plan === "local" ? [] : estimateQuotas(usage) };
  }

  #sums(): Sums {
    const sums = this.store.get<Sums>("totals") ?? { events: {}, triggers: {}, days: [] };
    for (const event of this.log.recent()) addEvent(sums, event, this.app.config.timezone);
    return sums;
  }
}

function tallyOf<Tally>(table: Record<string, Tally>, name: string, empty: Tally): Tally {
  const key = Object.hasOwn(table, name) || Object.keys(table).length < MAX_NAMES ? name : OTHER;
  const tally = (Object.hasOwn(table, key) && table[key]) || empty;
  table[key] = tally;
  return tally;
}

function addEvent(totals: Sums, event: BusEvent, timezone: string): void {
  const { name, data, timestamp } = event;
  const named = tallyOf(totals.events, name, { times: 0, count: 0 });
  named.times++;
  if (typeof data.count === "number" && Number.isFinite(named.count + data.count)) named.count += data.count;

  const date = dayIn(timezone, Date.parse(timestamp));
  const counts = { done: 0, silent: 0, skipped: 0, dead: 0, tokens: 0 };
  let day = totals.days.find(({ day }) => day === date);
  if (!day) {
    day = { day: date, ...counts, events: 0 };
    totals.days = [...totals.days, day].sort((a, b) => (a.day < b.day ? -1 : 1)).slice(-KEPT_DAYS);
  }
  day.events++;
  totals.usage = addToTraffic(totals.usage, event);

  const status = (["done", "silent", "skipped", "dead"] as const).find((status) => name === `message:${status}`);
  if (!status) return;
  for (const { costUsd } of Object.values((data as unknown as MessageEnded).spent ?? {})) {
    if (costUsd !== null) day.costUsd = (day.costUsd ?? 0) + costUsd;
  }
  const { trigger, tokens, sessionId, messageId, error } = data as unknown as MessageEnded;
  const last = { status, at: timestamp, sessionId, messageId, error };
  for (const tally of [day, Object.assign(tallyOf(totals.triggers, trigger, { ...counts, last }), { last })]) {
    tally[status]++;
    tally.tokens += tokens;
  }
}
