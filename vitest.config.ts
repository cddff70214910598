import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

/** The tests that run only under their `--mode`. */
const BY_MODE: Record<string, string> = {
  browser: "test/**/*.browser.test.ts",
  peers: "test/**/*.peer.test.ts",
  volume: "test/**/*.slow.test.ts",
};

export default defineConfig(({ mode }) => ({
  test: {
    include: [BY_MODE[mode] ?? "test/**/*.test.ts"],
    exclude: mode in BY_MODE ? [] : Object.values(BY_MODE),
    // Tests spend much of their time waiting, so the default of one worker on two cores would leave both idle.
    maxWorkers: Math.max(availableParallelism() - 1, 3),
    globalSetup: "test/support/global-setup.ts",
    // Files share a worker, and so its idle runtimes.
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
}));
