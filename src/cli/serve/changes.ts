import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

/** Also the debounce time, so that a save in several steps counts as one. */
const POLL_MS = 400;

export interface Changes {
  /** Waits until a file has been saved since the last call, and all files have stopped changing. */
  next(): Promise<void>;
  /** Whether `next` has a newer save to report. */
  pending(): boolean;
}

/** Polls by path, since the system's events miss a replaced file, a symlink's target and some mounted folders. */
export function watchFiles(files: string[]): Changes {
  const look = (): string => files.map(stampOf).join();
  let reported = look();
  return {
    pending: () => look() !== reported,
    async next() {
      let before: string;
      let now = look();
      do {
        before = now;
        await sleep(POLL_MS);
        now = look();
      } while (now === reported || now !== before);
      reported = now;
    },
  };
}

function stampOf(file: string): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(file);
    return `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
  } catch {
    return "unreadable";
  }
}
