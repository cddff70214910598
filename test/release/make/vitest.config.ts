import { defineConfig } from "vitest/config";

// The stand-ins live and end with a test, so the recording runs as one.
export default defineConfig({ test: { include: ["test/release/make/record.ts"], testTimeout: 120_000 } });
