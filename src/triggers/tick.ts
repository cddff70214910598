import { entriesOf } from "../config/file.ts";
import type { Config } from "../config/load.ts";
import { MINUTE } from "../lib/time.ts";
import type { App } from "../types/app.ts";
import { triggerKey } from "../types/trigger.ts";
import { TRIGGER_KINDS } from "./index.ts";

const ARRIVALS_EVERY = 10 * MINUTE;
const arrivalsTickedAt = new WeakMap<Config, number>();

/** The arrivals have an alarm of their own. They need the tick at once for a new config, and otherwise seldom. */
async function tickArrivals(app: App): Promise<void> {
  if (Date.now() < (arrivalsTickedAt.get(app.config) ?? 0) + ARRIVALS_EVERY) return;
  await app.object("arrivals").tick();
  arrivalsTickedAt.set(app.config, Date.now());
}

/** Passes the minute's tick to every trigger that needs it. Each promise stands alone, so a failure stops no other. */
export const tickTriggers = (app: App): Promise<void>[] => [
  tickArrivals(app),
  ...TRIGGER_KINDS.flatMap((kind) => {
    const entries = entriesOf(app.config, kind.list);
    const polled = kind.poll ? entries.map((entry) => app.object("poller", triggerKey(kind, entry)).tick()) : [];
    return [...polled, ...(kind.tick?.(entries, app) ?? [])];
  }),
];
