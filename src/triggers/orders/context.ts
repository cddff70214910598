import type { Store } from "../../platform/store.ts";
import type { App } from "../../types/app.ts";
import type { ArrivalTable } from "../arrivals/table.ts";
import type { Trigger } from "../entries.ts";

/** What the orders use of the arrivals object. */
export interface OrdersContext {
  app: App;
  store: Store;
  table: ArrivalTable;
  /** Those of the file and the stored watches. */
  triggers(): Trigger[];
}
