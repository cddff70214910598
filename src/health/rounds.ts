import { entriesOf } from "../config/file.ts";
import { sessionsIn } from "../events/sources.ts";
import { sha256, utf8 } from "../lib/bytes.ts";
import { MINUTE } from "../lib/time.ts";
import type { Store } from "../platform/store.ts";
import { ALERT_SESSION } from "../session/notify.ts";
import type { App } from "../types/app.ts";
import { triggerKey } from "../types/trigger.ts";
import type { Problems } from "./problems.ts";
import type { SessionList } from "./session-list.ts";

const ROUND_MINUTES = 15;
/** Bounds what the rounds cost; with many sessions a round takes longer instead. */
const SESSIONS_PER_MINUTE = 4;
const MAX_WOKEN = 200;

/** The sessions that can be named from the config alone. */
function fixedSessions({ config, triggerKinds }: App): string[] {
  const ids = triggerKinds.flatMap((kind) =>
    entriesOf(config, kind.list).map((entry) => entry.sessionId ?? triggerKey(kind, entry)),
  );
  return [...new Set(["main", ALERT_SESSION, ...ids])].filter((id) => !id.includes("{"));
}

/** The tick's visits to sessions. The platform gives up on an alarm that keeps throwing; these bring it back. */
export class Rounds {
  constructor(
    private readonly app: App,
    private readonly store: Store,
    private readonly sessions: SessionList,
    private readonly problems: Problems,
  ) {}

  async visit(): Promise<void> {
    const minute = Math.floor(Date.now() / MINUTE);
    const fixed = fixedSessions(this.app);
    // A session whose first message came just before an outage never got on the list.
    const unlisted = fixed[minute % Math.max(fixed.length, 4 * ROUND_MINUTES)];
    const ids = new Set([this.sessions.share(minute, ROUND_MINUTES, SESSIONS_PER_MINUTE), unlisted ?? []].flat());
    const sweeps = [...ids].map((id) => this.sessions.forgetIf(id, () => this.app.object("session", id).sweep()));
    await Promise.allSettled([...sweeps, this.#wakeAfterDeploy()]);
  }

  /** New settings or secrets may be what waiting messages lack, so they need not sit out their back-off. */
  async #wakeAfterDeploy(): Promise<void> {
    const { agents, channels, skills } = this.app.config;
    const fingerprint = await sha256(utf8(JSON.stringify([agents, channels, skills])));
    if (this.store.get("settings") === fingerprint) return;
    await Promise.all(sessionsIn(this.problems.sources(MAX_WOKEN)).map((id) => this.app.object("session", id).wake()));
    this.store.set("settings", fingerprint);
  }
}
