import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Span } from "../../platform/lifecycle.ts";

interface StopRecord {
  /** The time up to now in which every stop was planned. It is empty after a crash. */
  crashFree: Span;
  notePlannedStop(): void;
}

/** A planned stop leaves a file, which the next start removes. So a start that finds none follows a crash. */
export function takeStopRecord(dir: string): StopRecord {
  const file = join(dir, "crash-free-since");
  const now = Date.now();
  const since = (existsSync(file) && Number(readFileSync(file, "utf8"))) || now;
  rmSync(file, { force: true });
  return {
    crashFree: [since, now],
    notePlannedStop() {
      try {
        writeFileSync(file, String(since));
      } catch {
        // The stop then counts as a crash, which costs a running turn one attempt.
      }
    },
  };
}
