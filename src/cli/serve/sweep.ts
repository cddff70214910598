import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Running } from "./launch.ts";

/** A SQLite file of one page has no table. */
const PAGE_BYTES = 4096;

/** Miniflare never removes an expired KV entry that nobody reads again. The supervisor keeps that cache in memory. */
export function removeStoredCache(stateDir: string): void {
  rmSync(join(stateDir, "workerd/kv"), { recursive: true, force: true });
}

/** workerd empties an erased session's database, but leaves the file. Deno removes its own. */
export async function removeErased(stateDir: string, running: Running): Promise<void> {
  const dir = join(stateDir, "workerd/do/rouse-Session");
  const erased = existsSync(dir)
    ? readdirSync(dir)
        .map((name) => join(dir, name))
        .filter(isErased)
    : [];
  if (erased.length === 0) return;
  // A message must not open a file between the look at it and its removal.
  try {
    if (await running.command({ name: "holdSessions" })) for (const file of erased) if (isErased(file)) rmSync(file);
  } finally {
    await running.command({ name: "releaseSessions" });
  }
}

/** A database has a write-ahead log while it is open. */
const isErased = (file: string): boolean =>
  /[0-9a-f]{64}\.sqlite$/.test(file) &&
  !existsSync(`${file}-wal`) &&
  statSync(file, { throwIfNoEntry: false })?.size === PAGE_BYTES;
