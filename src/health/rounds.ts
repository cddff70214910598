import { entriesOf } from "../config/file.ts";
import { sessionsIn } from "../events/sources.ts";
import { MINUTE } from "../lib/time.ts";
import { ALERT_SESSION } from "../session/notify.ts";
import type { App } from "../types/app.ts";
import { triggerKey } from "../types/trigger.ts";
import type { Problems } from "./problems.ts";
import type { SessionList } from "./session-list.ts";

const ROUND_MINUTES = 15;
/** Bounds what the rounds cost; with many sessions a round takes longer instead. */
const SESSIONS_PER_MINUTE = 4;
const COUNTED_AT_ONCE = 15;

/** The sessions that can be named from the config alone. */
function fixedSessions({ config, triggerKinds }: App): string[] {
  const ids = triggerKinds.flatMap((kind) =>
    entriesOf(config, kind.list).map((entry) => entry.sessionId ?? triggerKey(kind, entry)),
  );
  return [...new Set(["main", ALERT_SESSION, ...ids])].filter((id) => !id.includes("{"));
}

/** The tick's visits to sessions. The platform gives up on an alarm that keeps throwing; these bring it back. */
export async function makeRound(app: App, sessions: SessionList): Promise<void> {
  const minute = Math.floor(Date.now() / MINUTE);
  const fixed = fixedSessions(app);
  // A session whose first message came just before an outage never got on the list.
  const unlisted = fixed[minute % Math.max(fixed.length, 4 * ROUND_MINUTES)];
  const ids = new Set([sessions.share(minute, ROUND_MINUTES, SESSIONS_PER_MINUTE), unlisted ?? []].flat());
  await visit(app, sessions, [...ids]);
}

export const visitsAMinute = (sessions: SessionList): number =>
  Math.min(sessions.size() / ROUND_MINUTES, SESSIONS_PER_MINUTE);

/** Asks a few of the sessions whose waiting messages have never been counted. The rest say so when they next try. */
export const countWaiting = (app: App, sessions: SessionList, problems: Problems): Promise<unknown> =>
  visit(app, sessions, [...new Set(sessionsIn(problems.uncounted(COUNTED_AT_ONCE)))]);

const visit = (app: App, sessions: SessionList, ids: string[]): Promise<unknown> =>
  Promise.allSettled(ids.map((id) => sessions.visit(id, () => app.object("session", id).visit())));
