import { sourceOf } from "../events/sources.ts";
import { HOUR, iso, MINUTE } from "../lib/time.ts";
import type { Store } from "../platform/store.ts";
import type { App } from "../types/app.ts";
import type { SessionPage } from "../types/status.ts";
import { forgetSource } from "./notices.ts";

const ROUND_MINUTES = 15;
/** Limits the cost of visits. With many sessions, a round takes longer instead. */
const VISITS_PER_MINUTE = 4;
/** How far a session's time of last activity may lag while no message ends. */
const ACTIVITY_GRAIN = HOUR;

/** Every session that holds messages, since objects cannot be listed. */
export class SessionList {
  /** The sessions being visited that have not reported meanwhile. */
  readonly #awaitingResponse = new Set<string>();

  constructor(
    private readonly app: App,
    private readonly store: Store,
  ) {}

  /** Records a session's report. Retries alone do not count as activity. */
  noteReport(id: string, activity: "event" | "change" | "none"): void {
    const now = Date.now();
    this.#awaitingResponse.delete(id);
    this.store.run("INSERT INTO sessions (id, active_at) VALUES (?, ?) ON CONFLICT DO NOTHING", id, now);
    // The latest session keeps its rank without a write, so update it once a minute at most.
    const grain = this.latest(1)[0]?.id === id ? MINUTE : 0;
    const staleBefore = { event: now - grain, change: now - ACTIVITY_GRAIN, none: 0 }[activity];
    this.store.run("UPDATE sessions SET active_at = ? WHERE id = ? AND active_at < ?", now, id, staleBefore);
  }

  ids(after: string, limit: number): string[] {
    return this.#select("WHERE id > ? ORDER BY id LIMIT ?", after, limit).map(({ id }) => id);
  }

  /** By id. */
  page(after: string, limit: number): SessionPage {
    const found = this.#select("WHERE id > ? ORDER BY id LIMIT ?", after, limit + 1);
    const sessions = found.slice(0, limit);
    return { sessions, nextCursor: found.length > limit ? (sessions.at(-1)?.id ?? null) : null };
  }

  latest(limit: number): SessionPage["sessions"] {
    return this.#select("ORDER BY active_at DESC LIMIT ?", limit);
  }

  visitsAMinute(): number {
    return Math.min(this.#size() / ROUND_MINUTES, VISITS_PER_MINUTE);
  }

  /** Visits this minute's share of the sessions. This restores alarms that the host dropped after repeated errors. */
  async visitSome(): Promise<void> {
    // The share is computed from the clock, so no cursor is stored.
    const minute = Math.floor(Date.now() / MINUTE);
    const round = Math.max(ROUND_MINUTES, Math.ceil(this.#size() / VISITS_PER_MINUTE));
    const places = Array.from({ length: VISITS_PER_MINUTE }, (_, index) => (minute % round) + 1 + index * round);
    const share = this.#select("WHERE seq IN (SELECT value FROM json_each(?))", JSON.stringify(places));
    await Promise.allSettled(share.map(({ id }) => this.#visit(id)));
  }

  /** Removes a session that no longer exists, unless it reported during the visit. */
  async #visit(id: string): Promise<void> {
    this.#awaitingResponse.add(id);
    const exists = await this.app.object("session", id).visit();
    if (!this.#awaitingResponse.delete(id) || exists) return;
    const gone = this.store.first<{ seq: number }>("DELETE FROM sessions WHERE id = ? RETURNING seq", id);
    if (!gone) return;
    forgetSource(this.store, sourceOf(id));
    // The last session fills the gap, so that a round is only as long as the list.
    this.store.run("UPDATE sessions SET seq = ?1 WHERE seq > ?1 AND seq = (SELECT max(seq) FROM sessions)", gone.seq);
  }

  #size(): number {
    return this.store.first<{ seq: number | null }>("SELECT max(seq) AS seq FROM sessions")?.seq ?? 0;
  }

  #select(clauses: string, ...values: (string | number)[]): SessionPage["sessions"] {
    return this.store
      .all<{ id: string; at: number }>(`SELECT id, active_at AS at FROM sessions ${clauses}`, ...values)
      .map(({ id, at }) => ({ id, lastActive: iso(at) }));
  }
}
