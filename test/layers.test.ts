import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { tempDir } from "./support/cli.ts";

function check(file, code) {
  const root = tempDir();
  mkdirSync(dirname(join(root, file)), { recursive: true });
  writeFileSync(join(root, file), code);
  return spawnSync(process.execPath, ["scripts/check-layers.mjs", root], { encoding: "utf8" });
}

test.each([
  ["lib/a.ts", 'import { b } from "../session/b.ts";', "session is not below lib"],
  ["types/a.ts", 'import type {\n  B,\n} from "../triggers/cron/b.ts";', "triggers is not below types"],
  ["skills/a.ts", 'export { b } from "../channels/b.ts";', "channels is not below skills"],
  ["agents/models/a.ts", 'await import("../../core.ts");', "core.ts is not below agents"],
  ["helpers/a.ts", "", "helpers is in no layer"],
])("%s fails the check of layers", (file, code, cause) => {
  expect(check(file, code)).toMatchObject({ status: 1, stderr: expect.stringContaining(cause) });
});

test("an import from below, or from the same folder, passes", () => {
  const code = 'import { b } from "../../lib/b.ts";\nimport { c } from "../c.ts";';
  expect(check("triggers/cron/a.ts", code)).toMatchObject({ status: 0, stderr: "" });
});
