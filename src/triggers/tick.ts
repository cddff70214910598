import { entriesOf } from "../config/file.ts";
import type { App } from "../types/app.ts";
import { TRIGGER_KINDS } from "./index.ts";

/** Passes the minute's tick to every trigger that needs it. Each promise stands alone, so a failure stops no other. */
export function tickTriggers(app: App): Promise<void>[] {
  const ticks = TRIGGER_KINDS.flatMap((kind) => kind.tick?.(entriesOf(app.config, kind.list), app) ?? []);
  const hasPolls = TRIGGER_KINDS.some(({ poll, list }) => poll && entriesOf(app.config, list).length > 0);
  return hasPolls ? [...ticks, app.object("poller").makeRound()] : ticks;
}
