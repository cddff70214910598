import { DAY } from "../../lib/time.ts";
import type { Store } from "../../platform/store.ts";

/** How long dispatched mail is remembered. A label change or a gap cannot bring up anything older. */
export const MEMORY = 90 * DAY;

export interface Listed {
  position: number;
  id: string;
  /** The history record that added it; null for a mail found by a label or by date, which may be old. */
  historyId: string | null;
  failures: number;
}

/** The ids of the mails that wait to be read, in order, and of those that woke the agent. */
export class Backlog {
  constructor(readonly store: Store) {}

  append(id: string, historyId: string | null): void {
    this.store.run("INSERT INTO listed (id, historyId) VALUES (?, ?)", id, historyId);
  }

  prepend(id: string): void {
    this.store.run("INSERT INTO listed (position, id) SELECT coalesce(min(position), 0) - 1, ? FROM listed", id);
  }

  next(): Listed | undefined {
    return this.store.first("SELECT * FROM listed WHERE due <= ? ORDER BY position LIMIT 1", Date.now());
  }

  firstSetAside(): Listed | undefined {
    const first = this.store.first<Listed & { due: number }>("SELECT * FROM listed ORDER BY position LIMIT 1");
    return first?.due ? first : undefined;
  }

  failed({ position }: Listed, due: number): void {
    this.store.run("UPDATE listed SET failures = failures + 1, due = ? WHERE position = ?", due, position);
  }

  remove({ position }: Listed): void {
    this.store.run("DELETE FROM listed WHERE position = ?", position);
  }

  wasDispatched(id: string): boolean {
    return Boolean(this.store.first("SELECT 1 FROM dispatched WHERE id = ?", id));
  }

  markDispatched(id: string): void {
    const now = Date.now();
    this.store.run("INSERT OR IGNORE INTO dispatched VALUES (?, ?)", id, now);
    if (now < (this.store.get<number>("prunedAt") ?? 0) + DAY) return;
    this.store.run("DELETE FROM dispatched WHERE at < ?", now - MEMORY - DAY);
    this.store.set("prunedAt", now);
  }

  dropListed(): void {
    this.store.run("DELETE FROM listed");
  }
}
