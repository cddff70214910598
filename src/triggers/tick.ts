import { entriesOf } from "../config/file.ts";
import type { Config } from "../config/load.ts";
import { MINUTE } from "../lib/time.ts";
import type { App } from "../types/app.ts";
import { TRIGGER_KINDS } from "./index.ts";
import { storeGap } from "./orders/cache.ts";

const ARRIVALS_EVERY = 10 * MINUTE;
const arrivalsTickedAt = new WeakMap<Config, number>();
const hadRound = new WeakSet<Config>();

/** The arrivals have an alarm of their own. They need the tick at once for a new config, and otherwise seldom. */
async function tickArrivals(app: App): Promise<void> {
  if (Date.now() < (arrivalsTickedAt.get(app.config) ?? 0) + ARRIVALS_EVERY) return;
  await app.object("arrivals").tick();
  arrivalsTickedAt.set(app.config, Date.now());
}

/** A config without polls still gets one round, which stops the pollers that it removed. */
async function tickPolls(app: App): Promise<void> {
  const hasPolls = TRIGGER_KINDS.some(({ poll, list }) => poll && entriesOf(app.config, list).length > 0);
  if (!hasPolls && hadRound.has(app.config)) return;
  await app.object("poller").makeRound();
  hadRound.add(app.config);
}

/** Passes the minute's tick to every trigger that needs it. Each promise stands alone, so a failure stops no other. */
export function tickTriggers(app: App): Promise<void>[] {
  const ticks = TRIGGER_KINDS.flatMap((kind) => kind.tick?.(entriesOf(app.config, kind.list), app) ?? []);
  return [tickArrivals(app), storeGap(app), ...ticks, tickPolls(app)];
}
