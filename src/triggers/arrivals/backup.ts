import type { Config } from "../../config/load.ts";
import { Backup, type Part, type Row, rowAfter, tablePart } from "../../durable/backup.ts";
import type { Store } from "../../platform/store.ts";
import type { Expected } from "../monitor/health.ts";
import type { TriggerMonitor } from "../monitor/monitor.ts";
import type { Counter, Counters } from "./counters.ts";

/** An arrival's number follows from its time, so it identifies the arrival on any host. */
export function arrivalsBackup(
  config: Config,
  store: Store,
  counters: Counters,
  monitor: TriggerMonitor,
  orders: Record<string, Part>,
): Backup {
  const arrivalRows = tablePart(store, "arrivals", {
    order: ["seq"],
    isNewer: (given, known) => given.trigger === known.trigger && !known.routing && Boolean(given.routing),
  });
  const counterRows = tablePart(store, "counters", {
    order: ["seq"],
    isNewer: (given, known) => given.trigger === known.trigger && Number(given.count) > Number(known.count),
  });

  // The counters of kept arrivals are not exported. They are counted again as those arrivals are imported.
  const counter: Part<Row> = {
    next(after) {
      let found = rowAfter(store, "counters", ["seq"], after);
      while (found?.data.kept) found = rowAfter(store, "counters", ["seq"], found.key);
      return found;
    },
    take: counterRows.take,
  };

  const arrival: Part<Row> = {
    next: arrivalRows.next,
    take(row) {
      const { seq, key, trigger, at, outcome, reason, count, bytes } = row as unknown as Counter;
      const one = { seq, key, trigger, at, outcome, reason, bytes };
      // An older export has its counters among the arrivals, and no clocks.
      if (count) return counter.take({ ...one, kept: 0, count });
      if (outcome === "accepted") monitor.importClock(trigger, { lastAt: at });
      const query = "SELECT seq FROM arrivals WHERE seq = ?1 UNION ALL SELECT seq FROM counters WHERE seq = ?1";
      if (!store.first(query, seq)) counters.add([{ ...one, kept: 1, count: 1 }]);
      return arrivalRows.take(row);
    },
  };

  const clocks: Part<Record<string, Expected>> = {
    next: (after) => (after ? undefined : { key: [1], data: monitor.clocks() }),
    take: (given) => Object.entries(given).filter(([key, clock]) => monitor.importClock(key, clock)).length > 0,
  };

  /** An older export says how much room was used. The counters now tell that. */
  const room: Part = { next: () => undefined, take: () => false };

  return new Backup(config, store, { ...orders, clocks, arrival, counter, room });
}
