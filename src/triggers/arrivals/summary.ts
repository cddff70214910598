import { DAY, HOUR, iso } from "../../lib/time.ts";
import type { Store } from "../../platform/store.ts";
import type { ArrivalSummary } from "../../types/arrivals.ts";
import type { Counts } from "./counts.ts";
import { COUNT_SPAN } from "./counts.ts";
import type { Row, Table } from "./table.ts";
import { timeOf } from "./table.ts";

type Totals = ArrivalSummary["triggers"];

/** The totals of the rows up to the number `through`, by the start of their hour, but for those that still count. */
interface Settled {
  through: number;
  counting: number[];
  hours: Record<number, Totals>;
}

/** Reading so many rows costs about as much of the quota as writing two. */
const WORTH_SETTLING = 100;

const hourOf = (time: number): number => time - (time % HOUR);

/** The dashboard asks often, so the rows that can no longer change are added up once. */
export function summarize(store: Store, table: Table, counts: Counts): ArrivalSummary {
  const first = hourOf(Date.now() - DAY);
  const settled = store.get<Settled>("settled") ?? { through: 0, counting: [], hours: {} };
  const hours = Object.fromEntries(Object.entries(settled.hours).filter(([hour]) => Number(hour) >= first));
  const add = (row: Row): void => {
    const { seq, trigger, outcome, count, at, reason } = counts.current(row);
    const hour = hourOf(timeOf(seq));
    const one = { accepted: 0, filtered: 0, refused: 0, [outcome]: count ?? 1, lastAt: iso(at), lastReason: reason };
    if (hour >= first) hours[hour] = merge(hours[hour] ?? {}, { [trigger]: one });
  };
  // The further hour lets the last count be saved.
  const isCounting = ({ seq, count }: Row): boolean => count !== null && timeOf(seq) > Date.now() - COUNT_SPAN - HOUR;
  const fresh = table.after(settled.through, first);
  const rows = [...settled.counting.flatMap((seq) => table.get(seq) ?? []), ...fresh];
  const counting = rows.filter(isCounting);
  rows.filter((row) => !counting.includes(row)).forEach(add);
  const through = fresh.length >= WORTH_SETTLING && fresh.at(-1)?.seq;
  if (through) store.set("settled", { through, counting: counting.map(({ seq }) => seq), hours } satisfies Settled);
  counting.forEach(add);
  return { triggers: Object.values(hours).reduce(merge, {}) };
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
