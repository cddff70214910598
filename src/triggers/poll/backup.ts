import type { Config } from "../../config/load.ts";
import { Backup, queuePart, valuesPart } from "../../durable/backup.ts";
import type { Store } from "../../platform/store.ts";
import type { TriggerKind } from "../kind.ts";
import type { Place } from "./state.ts";

export function pollerBackup(config: Config, store: Store, kind?: TriggerKind): Backup {
  const portable = kind?.poll?.portable;
  const shown = (place: Place): Place => ({ ...place, cursor: portable?.(place.cursor) ?? place.cursor });
  // The cursor that last found something wins. A new host's baseline loses, or earlier changes would be missed.
  const merged = (given: Place, known?: Place): Place =>
    known?.foundAt && known.foundAt >= (given.foundAt ?? 0) ? known : given;
  return new Backup(config, store, {
    // It comes first, since a poller with no entry drops its cursor.
    entry: valuesPart(store, ["entry"], { merged: (given, known) => known ?? given }),
    cursor: valuesPart(store, ["place"], { shown, merged }),
    found: queuePart(store, "backlog"),
  });
}
