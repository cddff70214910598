import { entriesOf } from "../config/file.ts";
import type { App } from "../types/app.ts";
import { triggerKey } from "../types/trigger.ts";
import { TRIGGER_KINDS } from "./index.ts";

/** Passes the minute's tick to every trigger that needs it. Each promise stands alone, so a failure stops no other. */
export const tickTriggers = (app: App): Promise<void>[] =>
  TRIGGER_KINDS.flatMap((kind) => {
    const entries = entriesOf(app.config, kind.list);
    const polled = kind.poll ? entries.map((entry) => app.object("poller", triggerKey(kind, entry)).tick()) : [];
    return [...polled, ...(kind.tick?.(entries, app) ?? [])];
  });
