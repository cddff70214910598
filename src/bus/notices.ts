import type { Store } from "../platform/store.ts";
import type { SentNotice } from "../types/event.ts";

/** Drops duplicates. A source resends its notices if it missed the response to its last report. */
export function newNotices(store: Store, source: string, notices: SentNotice[]): SentNotice[] {
  const newest = notices.at(-1);
  if (!newest) return [];
  const last = store.first<{ notice: string }>("SELECT notice FROM last_notices WHERE source = ?", source)?.notice;
  store.run("INSERT INTO last_notices VALUES (?1, ?2) ON CONFLICT DO UPDATE SET notice = ?2", source, newest.id);
  return notices.slice(notices.findIndex(({ id }) => id === last) + 1);
}

export function forgetSource(store: Store, source: string): void {
  store.run("DELETE FROM last_notices WHERE source = ?", source);
}
