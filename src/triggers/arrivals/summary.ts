import { DAY, HOUR, iso } from "../../lib/time.ts";
import type { Store } from "../../platform/store.ts";
import type { ArrivalSummary } from "../../types/arrivals.ts";
import type { Counts } from "./counts.ts";
import { COUNT_SPAN } from "./counts.ts";
import type { Table } from "./table.ts";
import { timeOf } from "./table.ts";

type Totals = ArrivalSummary["triggers"];

/** The totals of the hours before `until`, by each one's start. */
interface Settled {
  until: number;
  hours: Record<number, Totals>;
}

/** Reading so many rows costs about as much of the quota as writing a few. */
const WORTH_SETTLING = 200;

const hourOf = (time: number): number => time - (time % HOUR);

/** The dashboard asks often, so the hours that can no longer change are added up once. */
export function summarize(store: Store, table: Table, counts: Counts): ArrivalSummary {
  const first = hourOf(Date.now() - DAY);
  const settled = store.get<Settled>("settled") ?? { until: 0, hours: {} };
  const { hours } = settled;
  const rows = table.from(Math.max(first, settled.until));
  for (const row of rows) {
    const { seq, trigger, outcome, count, at, reason } = counts.current(row);
    const hour = hourOf(timeOf(seq));
    const one = { accepted: 0, filtered: 0, refused: 0, [outcome]: count ?? 1, lastAt: iso(at), lastReason: reason };
    hours[hour] = merge(hours[hour] ?? {}, { [trigger]: one });
  }
  const recent = Object.entries(hours).filter(([hour]) => Number(hour) >= first);
  // The further hour lets the last count be saved.
  const until = hourOf(Date.now() - COUNT_SPAN - HOUR);
  if (rows.filter(({ seq }) => timeOf(seq) < until).length >= WORTH_SETTLING)
    store.set("settled", { until, hours: Object.fromEntries(recent.filter(([hour]) => Number(hour) < until)) });
  return { triggers: recent.map(([, totals]) => totals).reduce(merge, {}) };
}

/** Adds `more` to `totals`. */
function merge(totals: Totals, more: Totals): Totals {
  for (const [trigger, one] of Object.entries(more)) {
    const known = totals[trigger];
    const [earlier, later] = known && known.lastAt > one.lastAt ? [one, known] : [known, one];
    totals[trigger] = {
      accepted: later.accepted + (earlier?.accepted ?? 0),
      filtered: later.filtered + (earlier?.filtered ?? 0),
      refused: later.refused + (earlier?.refused ?? 0),
      lastAt: later.lastAt,
      lastReason: later.lastReason ?? earlier?.lastReason ?? null,
    };
  }
  return totals;
}
