import type { Store } from "../platform/store.ts";
import type { SentNotice } from "../types/event.ts";
import type { Log } from "./log.ts";

const SESSION = "session:";
const GATE = "gate:";

export const sourceOf = (session: string): string => SESSION + session;

export const gateSource = (name: string): string => GATE + name;

const namesIn = (sources: string[], prefix: string): string[] =>
  sources.filter((source) => source.startsWith(prefix)).map((source) => source.slice(prefix.length));

export const sessionsIn = (sources: string[]): string[] => namesIn(sources, SESSION);
export const gatesIn = (sources: string[]): string[] => namesIn(sources, GATE);

/** How far the log has got with the notices of each object that reports to it. */
export class Sources {
  constructor(
    private readonly store: Store,
    private readonly log: Log,
  ) {
    log.onRollUp(() => {
      for (const { source, notice } of log.recentOrigins()) {
        store.run("INSERT OR REPLACE INTO last_notices VALUES (?, ?)", source, notice);
      }
    });
  }

  /** A source that missed the answer to its last report sends the same notices again. This leaves those out. */
  unseen(source: string, notices: SentNotice[]): SentNotice[] {
    const query = "SELECT notice FROM last_notices WHERE source = ?";
    const last = this.log.recentNotice(source) ?? this.store.first<{ notice: string }>(query, source)?.notice;
    return notices.slice(notices.findIndex(({ id }) => id === last) + 1);
  }

  forget(source: string): void {
    this.store.run("DELETE FROM last_notices WHERE source = ?", source);
  }
}
