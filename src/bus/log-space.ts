import type { Config } from "../config/load.ts";
import { FULL, fullnessOf, hasUsed, NEARLY_FULL, noRoom, ROOMY } from "../durable/fullness.ts";
import type { ObjectHost } from "../platform/types.ts";
import type { Monitor } from "./problems/monitor.ts";

const SUBJECT = "storage:(events)";
const LOG = "the log of events";
const FIX = "lower retentionDays, or emit fewer or smaller events";

/** Reserves the last of the bus's storage for reports of accepted work. */
export class LogSpace {
  constructor(
    private readonly host: ObjectHost,
    private readonly config: Config,
    private readonly monitor: Monitor,
  ) {}

  /** Throws if there is no room for an outside event. */
  check(): void {
    if (fullnessOf(this.host, this.config) >= FULL) throw noRoom(LOG, this.config, FIX);
  }

  review(): void {
    const fullness = fullnessOf(this.host, this.config);
    const origin = { at: Date.now() };
    if (fullness < ROOMY) this.monitor.closed(SUBJECT, SUBJECT, origin, true);
    if (fullness < NEARLY_FULL) return;
    const cause = `${hasUsed(LOG, NEARLY_FULL, this.config)}; at ${FULL * 100}% it refuses emitted events`;
    this.monitor.opened({ subject: SUBJECT, kind: "setup", code: "storage_low", cause, fix: FIX }, SUBJECT, origin);
  }
}
