import { cron } from "./cron/index.ts";
import { event } from "./event/index.ts";
import { gmail } from "./gmail/index.ts";
import type { TriggerKind } from "./kind.ts";
import { watch } from "./watch/index.ts";
import { webhook } from "./webhook/index.ts";

/** Every kind of trigger. The config's schema, `rouse check`, the routes, the tick and status follow from this list. */
export const TRIGGER_KINDS: TriggerKind[] = [cron, webhook, gmail, watch, event];
