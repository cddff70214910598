import type { Config } from "../../config/load.ts";
import { checksum } from "../../lib/text.ts";
import type { TriggerEntry } from "../../types/trigger.ts";

/** The keys that determine what a trigger receives. Stored arrivals cannot predict the effect of changing them. */
const SOURCE_KEYS = [
  ...["type", "url", "encoding", "select", "ignore", "sort", "items", "key", "event", "arguments"],
  ...["provider", "hmac", "methods", "on", "userId"],
];

/** A checksum of each such setting, without its credentials. It is stored with an arrival, for a backtest to compare. */
export function sourceSettings(config: Config, entry: TriggerEntry): Record<string, string> {
  const settings = Object.entries(entry).filter(([key, value]) => SOURCE_KEYS.includes(key) && value !== undefined);
  return Object.fromEntries(settings.map(([key, value]) => [key, checksum(config.redact(JSON.stringify(value)))]));
}
