import type { Config } from "../config/load.ts";
import { RouseError } from "../lib/errors.ts";
import { MINUTE } from "../lib/time.ts";
import type { ObjectHost } from "../platform/types.ts";

/** What one object may hold, by plan. */
const MAX_GIGABYTES: Record<string, number> = { free: 1, paid: 10 };

/** Fractions of an object's storage limit. The last tenth is reserved for accepted work. */
export const ROOMY = 0.7;
export const NEARLY_FULL = 0.8;
export const FULL = 0.9;
export const OVERFULL = 0.95;

/** The fraction of its storage limit that an object has used, or 0 if it has no limit. */
export function fullnessOf(host: ObjectHost, { plan }: Config): number {
  const gigabytes = MAX_GIGABYTES[plan];
  return gigabytes && host.storedBytes ? host.storedBytes() / (gigabytes * 1e9) : 0;
}

export const hasUsed = (what: string, share: number, { plan }: Config): string =>
  `${what} has used ${share * 100}% of the ${MAX_GIGABYTES[plan]} GB that Cloudflare gives it`;

export const noRoom = (what: string, config: Config, fix: string): RouseError =>
  new RouseError("storage_full", `${hasUsed(what, FULL, config)}, and takes nothing new`, {
    status: 503,
    kind: "unavailable",
    retryAfterMs: 15 * MINUTE,
    fix,
  });
