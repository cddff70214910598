import type { Store } from "../platform/store.ts";
import type { Author, PostRef } from "../types/thread.ts";

const PRUNE_BATCH = 500;

/** Who wrote each post in a channel with `threads`. */
export class Posts {
  constructor(private readonly store: Store) {}

  /** A thread stays with the session that began it. */
  note({ channel, chat, anchor, session, agent }: PostRef & Author, at: number): void {
    const query = `INSERT INTO posts VALUES (?1, ?2, ?3, ?4, ?5, ?6)
      ON CONFLICT DO UPDATE SET agent = coalesce(?5, agent), at = ?6 WHERE session = ?4`;
    this.store.run(query, channel, chat, anchor, session, agent ?? null, at);
  }

  /** Ignores posts older than `cutoff`. Earlier releases stored a Telegram anchor without the bot before its colon. */
  authorOf({ channel, chat, anchor }: PostRef, cutoff: number): Author | undefined {
    const query = `SELECT session, agent FROM posts WHERE (channel, chat) = (?1, ?2)
      AND anchor IN (?3, substr(?3, instr(?3, ':') + 1)) AND at >= ?4 ORDER BY at DESC`;
    const row = this.store.first<{ session: string; agent: string | null }>(query, channel, chat, anchor, cutoff);
    return row && { session: row.session, agent: row.agent ?? undefined };
  }

  prune(cutoff: number): void {
    const expired = "SELECT channel, chat, anchor FROM posts WHERE at < ? LIMIT ?";
    this.store.run(`DELETE FROM posts WHERE (channel, chat, anchor) IN (${expired})`, cutoff, PRUNE_BATCH);
  }
}
