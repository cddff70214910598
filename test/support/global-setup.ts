import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

/** Each run builds into folders of its own, beside `dist/` so that packages resolve as they do there. */
export default function setup() {
  const dir = mkdtempSync(resolve(".test-"));
  process.env.ROUSE_TEST_DIR = dir;
  const state = mkdtempSync(join(tmpdir(), "rouse-"));
  process.env.ROUSE_TEST_STATE = state;
  spawnSync(process.execPath, ["scripts/build-dashboard.mjs"], { stdio: ["ignore", "ignore", "inherit"] });
  return () => {
    for (const folder of [dir, `${dir}-cli`, state]) rmSync(folder, { recursive: true, force: true });
  };
}
