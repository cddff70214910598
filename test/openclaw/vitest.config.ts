import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["test/openclaw/*.check.ts"], globalSetup: "test/support/global-setup.ts", testTimeout: 900_000 },
});
