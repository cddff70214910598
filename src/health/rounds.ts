import type { Config } from "../config/load.ts";
import type { Store } from "../durable/store.ts";
import { sha256, utf8 } from "../lib/bytes.ts";
import { MINUTE } from "../lib/time.ts";
import type { App } from "../types/app.ts";
import { ALERT_SESSION } from "./alert-text.ts";
import type { Problems } from "./problems.ts";
import { type Directory, sessionOf } from "./session-list.ts";

const ROUND_MINUTES = 15;
/** Bounds what the rounds cost; with many sessions a round takes longer instead. */
const SESSIONS_PER_MINUTE = 4;
const MAX_WOKEN = 200;

/** The sessions that can be named from the config alone. */
export function fixedSessions({ cron, webhooks, gmail, events }: Config): string[] {
  const triggers = Object.entries({ cron, webhook: webhooks, gmail, event: events });
  const ids = triggers.flatMap(([kind, list]) => list.map(({ id, sessionId }) => sessionId ?? `${kind}:${id}`));
  return [...new Set(["main", ALERT_SESSION, ...ids])].filter((id) => !id.includes("{"));
}

/** The bus's visits to sessions. The platform gives up on an alarm that keeps throwing; these bring it back. */
export class Rounds {
  /** The sessions being visited that have not reported meanwhile. */
  readonly #unheard = new Set<string>();

  constructor(
    private readonly app: App,
    private readonly store: Store,
    private readonly directory: Directory,
    private readonly problems: Problems,
  ) {}

  heardFrom(source: string): void {
    this.#unheard.delete(sessionOf(source) ?? "");
  }

  async visit(): Promise<void> {
    const minute = Math.floor(Date.now() / MINUTE);
    const fixed = fixedSessions(this.app.config);
    // A session whose first message came just before an outage never got on the list.
    const unlisted = fixed[minute % Math.max(fixed.length, 4 * ROUND_MINUTES)];
    const sessions = new Set(
      [...this.directory.share(minute, ROUND_MINUTES, SESSIONS_PER_MINUTE), unlisted ?? []].flat(),
    );
    await Promise.allSettled([...[...sessions].map((id) => this.#sweep(id)), this.#wakeAfterDeploy()]);
  }

  async #sweep(id: string): Promise<void> {
    this.#unheard.add(id);
    const isEmpty = await this.app.object("Session", id).sweep();
    if (this.#unheard.delete(id) && isEmpty) this.directory.forget(id);
  }

  /** New settings or secrets may be what waiting messages lack, so they need not sit out their back-off. */
  async #wakeAfterDeploy(): Promise<void> {
    const { agents, channels, skills } = this.app.config;
    const fingerprint = await sha256(utf8(JSON.stringify([agents, channels, skills])));
    if (this.store.get("settings") === fingerprint) return;
    const sessions = this.problems.sources(MAX_WOKEN).flatMap((source) => sessionOf(source) ?? []);
    await Promise.all(sessions.map((id) => this.app.object("Session", id).wake()));
    this.store.set("settings", fingerprint);
  }
}
