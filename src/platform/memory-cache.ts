import { SECOND } from "../lib/time.ts";
import type { KeyValueStore } from "./types.ts";

const MAX_CACHED_KEYS = 10_000;

/** KV only saves a call to the session, so it need not outlast the process. */
export function memoryCache(): KeyValueStore {
  const entries = new Map<string, { value: string; expiresAt: number }>();
  return {
    async get(key) {
      const entry = entries.get(key);
      return entry && entry.expiresAt > Date.now() ? entry.value : null;
    },
    async put(key, value, { expirationTtl }) {
      if (entries.size >= MAX_CACHED_KEYS) entries.clear();
      entries.set(key, { value, expiresAt: Date.now() + expirationTtl * SECOND });
    },
  };
}
