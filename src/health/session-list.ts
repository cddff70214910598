import type { Log } from "../events/log.ts";
import type { Sources } from "../events/sources.ts";
import { sessionsIn, sourceOf } from "../events/sources.ts";
import { iso, MINUTE } from "../lib/time.ts";
import type { Store } from "../platform/store.ts";
import type { SessionPage } from "../types/status.ts";
import type { Problems } from "./problems.ts";

const ACTIVE_SESSIONS = 20;

interface Listed {
  id: string;
  at: number;
}

/** Every session that holds messages, since objects cannot be listed. `active_at` is a summary of the log. */
export class SessionList {
  /** The sessions being swept that have not reported meanwhile. */
  readonly #unheard = new Set<string>();

  constructor(
    private readonly store: Store,
    private readonly log: Log,
    private readonly sources: Sources,
  ) {
    log.onRollUp(() => {
      for (const { id, at } of this.#recent()) store.run("UPDATE sessions SET active_at = ? WHERE id = ?", at, id);
    });
  }

  /** News reaches the log, and so counts as activity by itself. */
  heardFrom(id: string, { hasNews }: { hasNews: boolean }): void {
    const now = Date.now();
    this.#unheard.delete(id);
    this.store.run("INSERT INTO sessions (id, active_at) VALUES (?, ?) ON CONFLICT DO NOTHING", id, now);
    if (!hasNews)
      this.store.run("UPDATE sessions SET active_at = ? WHERE id = ? AND active_at < ?", now, id, now - MINUTE);
  }

  /** Takes it off the list if it is empty, unless it reports a new message while it is being asked. */
  async forgetIf(id: string, isEmpty: () => Promise<boolean>): Promise<void> {
    this.#unheard.add(id);
    const wasEmpty = await isEmpty();
    if (!this.#unheard.delete(id) || !wasEmpty) return;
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

  /** Some that a problem holds up, and the latest to be active. */
  active(problems: Problems): string[] {
    const query = "SELECT id, active_at AS at FROM sessions ORDER BY active_at DESC LIMIT ?";
    const all = [...this.#recent(), ...this.store.all<Listed>(query, ACTIVE_SESSIONS)].sort((a, b) => b.at - a.at);
    const latest = [...new Set(all.map(({ id }) => id))].slice(0, ACTIVE_SESSIONS);
    return [...new Set([...sessionsIn(problems.sources(ACTIVE_SESSIONS)), ...latest])];
  }

  /** This minute's share of a round through all sessions. It follows from the clock, so it needs no stored cursor. */
  share(minute: number, shortestRound: number, perMinute: number): string[] {
    const last = this.store.first<{ seq: number | null }>("SELECT max(seq) AS seq FROM sessions")?.seq ?? 0;
    const round = Math.max(shortestRound, Math.ceil(last / perMinute));
    const places = Array.from({ length: perMinute }, (_, index) => (minute % round) + 1 + index * round);
    const query = "SELECT id FROM sessions WHERE seq IN (SELECT value FROM json_each(?))";
    return this.store.all<Listed>(query, JSON.stringify(places)).map(({ id }) => id);
  }

  #recent(): Listed[] {
    return this.log.recentOrigins().flatMap(({ source, at }) => sessionsIn([source]).map((id) => ({ id, at })));
  }
}
