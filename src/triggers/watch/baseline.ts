import type { Snapshot } from "./change.ts";
import type { Validators } from "./fetch.ts";
import type { WatchEntry } from "./schema.ts";

/** Increase this when parsing changes, so that `upgrade.ts` converts older cursors. */
export const VERSION = 2;

/** The cursor of a feed, page or JSON watch. Validators are only ever stored with the content that they cover. */
export interface Baseline {
  /** Unset in version 1. */
  version?: number;
  /** The checksum of the whole URL, with its credentials. */
  address?: string;
  validators: Validators;
  /** The hash of the response. It avoids parsing an unchanged document from a site without validators. */
  body?: string;
  seen?: string;
  /** Only the start of the feed was read. */
  isCut?: boolean;
  snapshot?: Snapshot;
  hasPassword?: boolean;
  /** The code of the last check's failure, if it did not find what is selected. */
  miss?: string;
}

export const isMiss = (entry: WatchEntry, code: string): boolean =>
  code === "no_match" || (code === "empty_page" && entry.type === "page" && entry.select !== undefined);
