import type { Config } from "../config/load.ts";
import { Backup, greaterCounts, valuesPart } from "../durable/backup.ts";
import type { Store } from "../platform/store.ts";
import type { GateState } from "./state.ts";

type Spent = Pick<GateState, "spending">;

/** Only the day's spending moves, so that a move does not renew a budget. Sessions ask for their places again. */
export const gateBackup = (config: Config, store: Store): Backup =>
  new Backup(config, store, {
    spending: valuesPart<Spent>(store, ["state"], {
      shown: ({ spending }) => ({ spending }),
      merged({ spending: given }: Spent, known) {
        const own = known?.spending;
        if (!given || (own && own.day > given.day)) return known;
        return { ...known, spending: own?.day === given.day ? greaterCounts(given, own) : given };
      },
    }),
  });
