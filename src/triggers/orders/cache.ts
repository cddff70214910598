import type { Config } from "../../config/load.ts";
import { RouseError } from "../../lib/errors.ts";
import { SECOND } from "../../lib/time.ts";
import { withTimeout } from "../../lib/timeout.ts";
import type { App } from "../../types/app.ts";
import type { Match, OrdersInForce } from "../../types/orders.ts";

/** How long an isolate uses its copy of the orders. */
export const CACHE_TIME = 10 * SECOND;

/** All requests and objects of an isolate share it, so that a burst costs one call. */
const caches = new WeakMap<Config, { orders?: OrdersInForce; until: number }>();

let isolateId: string | undefined;
const thisIsolate = (): string => (isolateId ??= crypto.randomUUID());

/** The copies that other isolates hold. They cannot be called back, so a change is confirmed once they have expired. */
export class Leases {
  #until = 0;

  grant(isolate: string): void {
    if (isolate !== thisIsolate()) this.#until = Date.now() + CACHE_TIME;
  }

  /** Copies that are granted meanwhile have the change. */
  async expire(): Promise<void> {
    const left = this.#until - Date.now();
    if (left > 0) await new Promise((resolve) => setTimeout(resolve, left));
  }
}

/** The end of a gap that could not be stored either, as when a quota is used up. */
let unstoredGap = 0;

export function expireCache({ config }: App): void {
  caches.set(config, { ...caches.get(config), until: 0 });
}

/** If the orders cannot be reached, no message is held up or muted: the last known mutes may have been removed. */
export async function ordersInForce(app: App, timeoutMs: number): Promise<OrdersInForce> {
  const before = caches.get(app.config);
  if (before?.orders && Date.now() < before.until) return before.orders;
  const until = Date.now() + CACHE_TIME;
  const ask = (): Promise<OrdersInForce> => app.object("arrivals").ordersInForce(thisIsolate());
  const orders = await withTimeout(timeoutMs, ask).catch(async (error) => {
    await noteGap(app, until, error, timeoutMs);
    return { mutes: [], followups: before?.orders?.followups ?? [] };
  });
  if (unstoredGap > 0) app.platform.waitUntil(storeGap(app).catch(() => {}));
  // An order that came meanwhile may be missing from this answer.
  if (caches.get(app.config) === before) caches.set(app.config, { orders, until });
  return orders;
}

export async function reportMatches(app: App, matches: Match[], timeoutMs: number): Promise<void> {
  if (matches.length === 0) return;
  await withTimeout(timeoutMs, () => app.object("arrivals").noteMatches(matches)).catch((error) =>
    noteGap(app, Date.now(), error, timeoutMs),
  );
}

/** The follow-ups that wait now can then end as `unknown`, and not as `missed`. */
async function noteGap(app: App, until: number, cause: unknown, timeoutMs: number): Promise<void> {
  app.log("warn", `the mutes and follow-ups could not be reached: ${RouseError.from(cause).message}`);
  unstoredGap = Math.max(unstoredGap, until);
  await withTimeout(timeoutMs, () => storeGap(app)).catch(() => {});
}

/** Each tick calls this too. */
export async function storeGap(app: App): Promise<void> {
  const until = unstoredGap;
  if (until > 0) await app.object("gaps").note(until);
  if (unstoredGap === until) unstoredGap = 0;
}
