import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempDir } from "../support/rouse.ts";

export function project(config, devVars) {
  const cwd = tempDir();
  writeFileSync(join(cwd, "openclaw.json"), JSON.stringify(config));
  writeFileSync(join(cwd, ".dev.vars"), devVars);
  return cwd;
}
