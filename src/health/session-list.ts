import type { Endings } from "../events/endings.ts";
import type { Log } from "../events/log.ts";
import type { Sources } from "../events/sources.ts";
import { sessionsIn, sourceOf } from "../events/sources.ts";
import { HOUR, iso } from "../lib/time.ts";
import type { Store } from "../platform/store.ts";
import type { Holding, Holdings } from "../types/event.ts";
import type { SessionPage } from "../types/status.ts";
import type { Holders } from "./holders.ts";
import type { Problems } from "./problems.ts";

const ACTIVE_SESSIONS = 20;
/** How far a session's time of last activity may lag while its messages are unfinished. */
const ACTIVITY_GRAIN = HOUR;

interface Listed {
  id: string;
  at: number;
}

/** Every session that holds messages, since objects cannot be listed. `active_at` is a summary of the log. */
export class SessionList {
  /** The sessions being visited that have not reported meanwhile. */
  readonly #unheard = new Set<string>();

  constructor(
    private readonly store: Store,
    private readonly log: Log,
    private readonly sources: Sources,
    private readonly problems: Problems,
    private readonly holders: Holders,
    private readonly endings: Endings,
  ) {
    log.onRollUp(() => {
      for (const { id, at } of this.#recent()) store.run("UPDATE sessions SET active_at = ? WHERE id = ?", at, id);
    });
  }

  /** A report with notices needs no write here: the time of its events is the session's last activity. */
  heardFrom(id: string, holdings: Holdings, { hasNotices }: { hasNotices: boolean }): void {
    const now = Date.now();
    this.#unheard.delete(id);
    this.store.run("INSERT INTO sessions (id, active_at) VALUES (?, ?) ON CONFLICT DO NOTHING", id, now);
    if (!hasNotices && Object.keys(holdings.waiting).length === 0)
      this.store.run("UPDATE sessions SET active_at = ? WHERE id = ? AND active_at < ?", now, id, now - ACTIVITY_GRAIN);
    this.#note(id, holdings);
  }

  /** Takes in what a visit finds, unless the session reports something newer while it is being asked. */
  async visit(id: string, ask: () => Promise<Holdings | undefined>): Promise<void> {
    this.#unheard.add(id);
    const holdings = await ask();
    if (!this.#unheard.delete(id)) return;
    if (holdings) this.#note(id, holdings);
    else this.#forget(id);
  }

  #note(id: string, holdings: Holdings): void {
    this.holders.note(id, holdings);
    this.problems.noteWaiting(sourceOf(id), holdings.waiting);
  }

  #forget(id: string): void {
    this.holders.note(id);
    const gone = this.store.first<{ seq: number }>("DELETE FROM sessions WHERE id = ? RETURNING seq", id);
    if (!gone) return;
    this.sources.forget(sourceOf(id));
    // The last session fills the gap, so that a round is only as long as the list.
    this.store.run("UPDATE sessions SET seq = ?1 WHERE seq > ?1 AND seq = (SELECT max(seq) FROM sessions)", gone.seq);
  }

  /** By id. */
  page(after: string, limit: number): SessionPage {
    const recent = new Map(this.#recent().map(({ id, at }) => [id, at]));
    const query = "SELECT id, active_at AS at FROM sessions WHERE id > ? ORDER BY id LIMIT ?";
    const rows = this.store.all<Listed>(query, after, limit + 1);
    const sessions = rows
      .slice(0, limit)
      .map(({ id, at }) => ({ id, lastActive: iso(Math.max(at, recent.get(id) ?? 0)) }));
    return { sessions, nextCursor: rows.length > limit ? (sessions.at(-1)?.id ?? null) : null };
  }

  /** By id. A session reports a moment after its change, so the latest to be active are named too. */
  holding(holding: Holding, after: string, limit: number): string[] {
    const query = "SELECT value AS id FROM json_each(?) WHERE value > ? GROUP BY value ORDER BY value LIMIT ?";
    const ids = [...this.holders.page(holding, after, limit), ...this.#latest()];
    return this.store.all<Listed>(query, JSON.stringify(ids), after, limit).map(({ id }) => id);
  }

  /** Those that may have a message, the likeliest first. */
  having(messageId: string, limit: number): string[] {
    const ended = this.endings.of(messageId, limit).map(({ sessionId }) => sessionId);
    return [...new Set([...ended, ...this.holders.mayHave(messageId, limit), ...this.#latest()])].slice(0, limit);
  }

  /** Some that have unfinished messages, and the latest to be active. */
  active(): string[] {
    return [...new Set([...this.holders.page("unfinished", "", ACTIVE_SESSIONS), ...this.#latest()])];
  }

  latest(limit: number): SessionPage["sessions"] {
    const query = "SELECT id, active_at AS at FROM sessions ORDER BY active_at DESC LIMIT ?";
    const all = [...this.#recent(), ...this.store.all<Listed>(query, limit)].sort((a, b) => a.at - b.at);
    const times = [...new Map(all.map(({ id, at }) => [id, at]))].sort(([, a], [, b]) => b - a);
    return times.slice(0, limit).map(([id, at]) => ({ id, lastActive: iso(at) }));
  }

  #latest(): string[] {
    return this.latest(ACTIVE_SESSIONS).map(({ id }) => id);
  }

  size(): number {
    return this.store.first<{ seq: number | null }>("SELECT max(seq) AS seq FROM sessions")?.seq ?? 0;
  }

  /** This minute's share of a round through all sessions. It follows from the clock, so it needs no stored cursor. */
  share(minute: number, shortestRound: number, perMinute: number): string[] {
    const round = Math.max(shortestRound, Math.ceil(this.size() / perMinute));
    const places = Array.from({ length: perMinute }, (_, index) => (minute % round) + 1 + index * round);
    const query = "SELECT id FROM sessions WHERE seq IN (SELECT value FROM json_each(?))";
    return this.store.all<Listed>(query, JSON.stringify(places)).map(({ id }) => id);
  }

  #recent(): Listed[] {
    return this.log.recentOrigins().flatMap(({ source, at }) => sessionsIn([source]).map((id) => ({ id, at })));
  }
}
