import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const root = mkdtempSync(join(tmpdir(), "rouse-bench-"));
const pending = [];

export const tempDir = () => mkdtempSync(join(root, "run-"));

/** Registers how to stop something that was just started. */
export const defer = (stop) => void pending.push(stop);

/** Runs one measurement, and stops what it started, so that the next has the machine to itself. */
export async function alone(measure) {
  const before = pending.length;
  try {
    return await measure();
  } finally {
    for (const stop of pending.splice(before).reverse()) await stop();
  }
}

// Children run in their own process groups, which Ctrl-C does not reach.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));
process.on("exit", () => {
  for (const stop of pending) stop();
  rmSync(root, { recursive: true, force: true, maxRetries: 5 });
});
