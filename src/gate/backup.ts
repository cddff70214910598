import type { Config } from "../config/load.ts";
import { Backup, greaterCounts, valuesPart } from "../durable/backup.ts";
import type { Store } from "../platform/store.ts";
import type { GateState } from "./state.ts";

type Spent = Pick<GateState, "spending">;

/** Exports only today's spending, so that a move does not reset the budget. Sessions ask for their places again. */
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
