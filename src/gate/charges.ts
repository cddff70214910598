import { DAY } from "../lib/time.ts";
import type { Store } from "../platform/store.ts";
import type { Charge } from "../types/gate.ts";

/** Those that the gate has not counted yet. A session sends a charge until it knows that it arrived. */
export function newCharges(store: Store, charges: Charge[] = []): Charge[] {
  if (charges.length === 0) return [];
  const oldest = Date.now() - DAY;
  store.run("DELETE FROM charges WHERE at < ?", oldest);
  const insert = "INSERT INTO charges VALUES (?, ?) ON CONFLICT DO NOTHING RETURNING id";
  return charges.filter(({ at, id }) => at >= oldest && store.first(insert, at, id));
}
