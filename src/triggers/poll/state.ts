// What a poller stores between checks, and how it reads that.

import type { RouseError } from "../../lib/errors.ts";
import { checksum } from "../../lib/text.ts";
import { DAY, HOUR, MINUTE } from "../../lib/time.ts";
import { lifecycle } from "../../platform/lifecycle.ts";
import type { TriggerEntry } from "../../types/trigger.ts";
import type { Arrival } from "../kind.ts";
import type { Poll } from "./types.ts";

/** The state of the checks. It is stored from the first check until the entry is stopped. */
export interface Progress {
  /** The checksum of the settings that it applies to. */
  settings: string;
  due: number;
  /** Consecutive failures. */
  failures: number;
  /** The start times of checks that never finished. */
  unfinished?: number[];
  at?: number;
  error?: string;
}

/** Stored separately from the progress, since it can be large and seldom changes. */
export interface Place {
  /** The checksum of the source that the cursor belongs to. */
  source: string;
  cursor: unknown;
  /** When it last gave an arrival. Unset while it is only a baseline. */
  foundAt?: number;
}

/** A trigger that is switched on, with the checksums of what its stored state depends on. */
export interface Polling extends Pick<Progress, "settings">, Pick<Place, "source"> {
  entry: TriggerEntry;
  poll: Poll<TriggerEntry, Arrival>;
}

export const isPlaceIn = ({ entry, poll, source }: Polling, place: Place): boolean =>
  place.source === source || (poll.formerSource !== undefined && place.source === checksum(poll.formerSource(entry)));

/** The unfinished checks that no reload or stop explains. */
export const crashesIn = ({ unfinished = [] }: Progress): number[] =>
  unfinished.filter((startedAt) => !lifecycle.wasStoppedOnPurpose(startedAt));

/** Much slower than other retries, since the server belongs to a third party and no message is waiting. */
export function retryMs(everyMs: number, failures: number, { details }: RouseError): number {
  // A source that is polled often may also expire its data soon, as an MCP server does.
  const longest = Math.max(everyMs, Math.min(4 * everyMs, HOUR));
  const doubled = Math.min(Math.min(everyMs, 5 * MINUTE) * 2 ** (failures - 1), longest);
  return Math.max(doubled, Math.min(details.retryAfterMs ?? 0, DAY));
}
