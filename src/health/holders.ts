import type { Store } from "../platform/store.ts";
import type { Holding, Holdings } from "../types/event.ts";
import { HOLDINGS } from "../types/event.ts";

/** The sessions that hold unfinished, dead or skipped messages. A command need ask no others. */
export class Holders {
  constructor(private readonly store: Store) {}

  /** The message that put a session on the list is kept as a hint, and not written again as it changes. */
  note(session: string, oldest: Holdings["oldest"]): void {
    for (const holding of HOLDINGS) {
      const id = oldest[holding];
      if (id === undefined) this.store.run("DELETE FROM holdings WHERE holding = ? AND session = ?", holding, session);
      else this.store.run("INSERT OR IGNORE INTO holdings VALUES (?, ?, ?)", holding, session, id);
    }
  }

  /** By id. */
  page(holding: Holding, after: string, limit: number): string[] {
    return this.#select("holding = ? AND session > ? ORDER BY session LIMIT ?", holding, after, limit);
  }

  /** Those that are known to have this unfinished message. */
  of(messageId: string): string[] {
    return this.#select("holding = 'unfinished' AND oldest = ?", messageId);
  }

  #select(condition: string, ...values: (string | number)[]): string[] {
    const rows = this.store.all<{ session: string }>(`SELECT session FROM holdings WHERE ${condition}`, ...values);
    return rows.map(({ session }) => session);
  }
}
