import type { Store } from "../platform/store.ts";
import type { SqlValue } from "../platform/types.ts";
import { ALERT_SESSION } from "../session/notify.ts";
import { APPROVAL_SESSION } from "../types/approval.ts";
import type { Holding, Holdings } from "../types/event.ts";
import type { Held, HeldQuery } from "../types/objects.ts";

/** The sessions that hold unfinished, dead or skipped messages. A command or a list need ask no others. */
export class Holders {
  constructor(private readonly store: Store) {}

  /** Without `holdings`, the session is gone. */
  note(session: string, holdings?: Holdings): void {
    const { hasDead, hasSkipped, unfinished = 0, newest = [] } = holdings ?? {};
    this.#set("dead", session, hasDead);
    this.#set("skipped", session, hasSkipped);
    this.#set("unfinished", session, unfinished > 0, unfinished, JSON.stringify(newest));
  }

  /** By id. */
  page(holding: Holding, after: string, limit: number): string[] {
    return this.#sessions("holding = ? AND session > ? ORDER BY session LIMIT ?", holding, after, limit);
  }

  /** With their unfinished messages. A session that the first release left has named none of them yet. */
  held({ after, status, limit }: HeldQuery): Held[] {
    const rows = this.store.all<Omit<Held, "newest"> & { newest: string }>(
      `SELECT session, unfinished, newest FROM holdings
       WHERE holding = 'unfinished' AND session > ? AND (instr(newest, ?) > 0 OR newest = '[]')
       ORDER BY ${after === undefined ? "newest ->> '$[0].timestamp' DESC" : "session"} LIMIT ?`,
      ...[after ?? "", `"status":"${status ? `${status}"` : ""}`, limit],
    );
    return rows.map((row) => ({ ...row, newest: JSON.parse(row.newest) }));
  }

  /** Those that are known to have this unfinished message, or else those whose messages are not all known. */
  mayHave(messageId: string, limit: number): string[] {
    const field = `"id":${JSON.stringify(messageId)}`;
    const condition = "holding = 'unfinished' AND (instr(newest, ?1) > 0 OR unfinished > json_array_length(newest))";
    return this.#sessions(`${condition} ORDER BY instr(newest, ?1) DESC LIMIT ?2`, field, limit);
  }

  hasAsking(): boolean {
    return this.#sessions("holding = 'unfinished' AND instr(newest, ?) > 0 LIMIT 1", '"status":"asking"').length > 0;
  }

  countUnfinished(): number {
    const query =
      "SELECT sum(unfinished) AS count FROM holdings WHERE holding = 'unfinished' AND session NOT IN (?, ?)";
    return this.store.first<{ count: number | null }>(query, ALERT_SESSION, APPROVAL_SESSION)?.count ?? 0;
  }

  #set(holding: Holding, session: string, isHeld = false, unfinished = 0, newest = "[]"): void {
    const query = `INSERT INTO holdings VALUES (?1, ?2, ?3, ?4)
      ON CONFLICT DO UPDATE SET unfinished = ?3, newest = ?4 WHERE (unfinished, newest) != (?3, ?4)`;
    if (isHeld) this.store.run(query, holding, session, unfinished, newest);
    else this.store.run("DELETE FROM holdings WHERE holding = ? AND session = ?", holding, session);
  }

  #sessions(condition: string, ...values: SqlValue[]): string[] {
    const rows = this.store.all<{ session: string }>(`SELECT session FROM holdings WHERE ${condition}`, ...values);
    return rows.map(({ session }) => session);
  }
}
