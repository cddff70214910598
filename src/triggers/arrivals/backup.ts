import type { Config } from "../../config/load.ts";
import { Backup, greaterCounts, type Part, type Row, tablePart, valuesPart } from "../../durable/backup.ts";
import type { Store } from "../../platform/store.ts";

/** An arrival's number follows from its time, so it is the same on any host. */
export function arrivalsBackup(config: Config, store: Store): Backup {
  const rows = tablePart(store, "arrivals", {
    order: ["seq"],
    isNewer: (given, known) =>
      given.trigger === known.trigger &&
      (Number(given.count) > Number(known.count) || (!known.routing && Boolean(given.routing))),
  });
  const arrival: Part<Row> = {
    next: rows.next,
    take(row) {
      const isChange = rows.take(row);
      // The day's totals have to be added up again.
      if (isChange) store.set("settled", undefined);
      return isChange;
    },
  };
  return new Backup(config, store, { arrival, room: valuesPart(store, ["used"], { merged: greaterCounts }) });
}
