import { defineConfig } from "vitest/config";

const BROWSER_TESTS = ["test/**/*.browser.test.ts"];

export default defineConfig(({ mode }) => ({
  test: {
    include: mode === "browser" ? BROWSER_TESTS : ["test/**/*.test.ts"],
    exclude: mode === "browser" ? [] : BROWSER_TESTS,
    globalSetup: "test/support/global-setup.ts",
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
}));
