import type { Store } from "../durable/store.ts";
import { iso } from "../lib/time.ts";
import type { SessionPage } from "../types/status.ts";

export const DIRECTORY_TABLES = [
  "CREATE TABLE sources (seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, active_at INTEGER NOT NULL, notice TEXT)",
  "CREATE INDEX active ON sources (active_at)",
];

const SESSION = "session:";
const IS_SESSION = "id > 'session:' AND id < 'session;'";

export const sessionOf = (source: string): string | undefined =>
  source.startsWith(SESSION) ? source.slice(SESSION.length) : undefined;

/**
 * The objects that report to the bus, since objects cannot be listed. To save a write for each event,
 * their rows catch up at each roll-up; what is newer is read from the events after `rolledUp`.
 */
export class Directory {
  constructor(
    private readonly store: Store,
    private readonly rolledUp: () => number,
  ) {}

  add(source: string): void {
    this.store.run("INSERT INTO sources (id, active_at) VALUES (?, ?) ON CONFLICT DO NOTHING", source, Date.now());
  }

  touch(source: string): void {
    this.store.run("UPDATE sources SET active_at = ?1 WHERE id = ?2 AND active_at < ?1 - 60000", Date.now(), source);
  }

  forget(session: string): void {
    const gone = this.store.first<{ seq: number }>("DELETE FROM sources WHERE id = ? RETURNING seq", SESSION + session);
    // The last source fills the gap, so that a round is only as long as the list.
    if (gone)
      this.store.run("UPDATE sources SET seq = ?1 WHERE seq > ?1 AND seq = (SELECT max(seq) FROM sources)", gone.seq);
  }

  /** The id of the last notice of this source that made an event. */
  lastNotice(source: string): string | null | undefined {
    const recent = "SELECT notice FROM events WHERE seq > ? AND source = ? ORDER BY seq DESC LIMIT 1";
    type Found = { notice: string | null };
    const found = this.store.first<Found>(recent, this.rolledUp(), source);
    return (found ?? this.store.first<Found>("SELECT notice FROM sources WHERE id = ?", source))?.notice;
  }

  rollUp(): void {
    for (const { source, at, notice } of this.#latest()) {
      this.store.run("UPDATE sources SET active_at = ?, notice = ? WHERE id = ?", at, notice, source);
    }
  }

  /** By id. */
  sessions(after: string, limit: number): SessionPage {
    const latest = new Map(this.#latest().map(({ source, at }) => [source, at]));
    const query = "SELECT id, active_at AS at FROM sources WHERE id > ? AND id < 'session;' ORDER BY id LIMIT ?";
    const rows = this.store.all<{ id: string; at: number }>(query, SESSION + after, limit + 1);
    const sessions = rows
      .slice(0, limit)
      .map(({ id, at }) => ({ id: id.slice(SESSION.length), lastActive: iso(Math.max(at, latest.get(id) ?? 0)) }));
    return { sessions, nextCursor: rows.length > limit ? (sessions.at(-1)?.id ?? null) : null };
  }

  recentSessions(limit: number): string[] {
    const query = `SELECT id AS source, active_at AS at FROM sources INDEXED BY active WHERE ${IS_SESSION} ORDER BY active_at DESC LIMIT ?`;
    const all = [...this.#latest(), ...this.store.all<{ source: string; at: number }>(query, limit)];
    const sessions = all.sort((a, b) => b.at - a.at).flatMap(({ source }) => sessionOf(source) ?? []);
    return [...new Set(sessions)].slice(0, limit);
  }

  /** This minute's share of a round through all sessions. It follows from the clock, so it needs no stored cursor. */
  share(minute: number, shortestRound: number, perMinute: number): string[] {
    const last = this.store.first<{ seq: number | null }>("SELECT max(seq) AS seq FROM sources")?.seq ?? 0;
    const round = Math.max(shortestRound, Math.ceil(last / perMinute));
    const places = Array.from({ length: perMinute }, (_, index) => (minute % round) + 1 + index * round);
    const query = "SELECT id FROM sources WHERE seq IN (SELECT value FROM json_each(?))";
    return this.store.all<{ id: string }>(query, JSON.stringify(places)).flatMap(({ id }) => sessionOf(id) ?? []);
  }

  #latest(): { source: string; at: number; notice: string }[] {
    const query =
      "SELECT source, max(seq), at, notice FROM events WHERE seq > ? AND source IS NOT NULL GROUP BY source";
    return this.store.all(query, this.rolledUp());
  }
}
