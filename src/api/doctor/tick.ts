import { RouseError } from "../../lib/errors.ts";
import { MINUTE, SECOND } from "../../lib/time.ts";
import { pollUntil } from "../../lib/wait.ts";
import { addressOf } from "../../platform/classes.ts";
import { remote } from "../../platform/remote.ts";
import { Scheduler } from "../../triggers/cron/scheduler.ts";
import type { App } from "../../types/app.ts";
import type { Trial } from "../../types/doctor.ts";

/** A Cron Trigger is only accurate to some seconds. */
export const TICK_WAIT = 70 * SECOND;
const RECENT = 2 * MINUTE;

/** Kept in the isolate, which often outlives the object. */
let tickedAt = Number.NEGATIVE_INFINITY;

/** The scheduler gets every tick anyway. So noting it there, in memory, costs an idle Rouse no request and no row. */
export class WatchedScheduler extends Scheduler {
  override tick(): Promise<void> {
    tickedAt = Date.now();
    return super.tick();
  }

  /** Waits for the next tick if none was seen recently. The open call keeps the object in memory. */
  seesTick(): Promise<boolean> {
    const since = Date.now() - RECENT;
    return pollUntil(() => tickedAt >= since, TICK_WAIT);
  }
}

export async function tryTick({ platform, config }: App): Trial {
  if (await remote<WatchedScheduler>(platform, addressOf("scheduler", "main")).seesTick()) return;
  const fix =
    config.plan === "local"
      ? "restart `rouse serve`"
      : 'a new Cron Trigger can take 15 minutes to begin; after that, check that the Wrangler config has crons = ["* * * * *"] under [triggers]';
  throw new RouseError("no_tick", `no tick came within ${TICK_WAIT / SECOND} s`, { fix });
}
