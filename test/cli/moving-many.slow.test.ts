import { createWriteStream, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { expect, test } from "vitest";
import { linesOf } from "../../src/cli/backup/format.ts";
import { deliver, hook } from "../support/receiver.ts";
import { startRouse, tempDir } from "../support/rouse.ts";

const config = { webhooks: [hook()] };
const HEAP_MB = 64;

/** An export in which one real message stands so many times, each under its own id. */
async function exportWith(count) {
  const [rouse, file] = [await startRouse(config), join(tempDir(), "rouse.jsonl")];
  await deliver(rouse, "hello", { id: "the-id", filler: "x".repeat(5000) });
  await rouse.ended("webhook:in");
  await rouse.cli(["export", file]);
  const lines = readFileSync(file, "utf8").trim().split("\n");
  const [header, ...entries] = lines.map((line) => ({ ...JSON.parse(line), sum: undefined }));
  const message = JSON.stringify(entries.find(({ type }) => type === "message"));
  async function* copies() {
    for (let n = 0; n < count; n++) yield JSON.parse(message.replaceAll("the-id", `id-${n}`));
  }
  await pipeline(linesOf(header, copies()), createWriteStream(file));
  return file;
}

test.each([3000, 30_000])(
  `%i messages are imported and exported in a heap of ${HEAP_MB} MB`,
  async (count) => {
    const [file, again] = [await exportWith(count), join(tempDir(), "again.jsonl")];
    expect(statSync(file).size).toBeGreaterThan(count * 5000);
    const rouse = await startRouse(config, { env: { ROUSE_PLAN: "paid" } });
    async function run(...args) {
      const env = { NODE_OPTIONS: `--max-old-space-size=${HEAP_MB}` };
      const { code, stdout, stderr } = await rouse.cli([...args, "--json"], { env });
      expect(code, stderr).toBe(0);
      return JSON.parse(stdout);
    }
    expect(await run("import", file)).toMatchObject({ changed: count });
    expect(await run("export", again)).toMatchObject({ records: { message: count } });
  },
  300_000,
);
