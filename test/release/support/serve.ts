import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { until } from "../../support/until.ts";

/** Puts a built Rouse into a project, as `npm install` does for a `file:` dependency. */
export function link(project, rouseDir) {
  mkdirSync(join(project, "node_modules/.bin"), { recursive: true });
  symlinkSync(rouseDir, join(project, "node_modules/rouse"));
  symlinkSync("../rouse/bin/rouse.js", join(project, "node_modules/.bin/rouse"));
}

/** Runs `rouse serve` from the project's own Rouse, until `stop` or the end of the test. */
export async function serve(project, runtime, env = {}) {
  const args = ["node_modules/.bin/rouse", "serve", "--runtime", runtime, "--port", "0"];
  const child = spawn(process.execPath, args, { cwd: project, env: { PATH: process.env.PATH, ...env } });
  const closed = once(child, "close");
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
  const stop = async (signal = "SIGTERM") => {
    child.kill(signal);
    await closed;
  };
  onTestFinished(() => stop());
  await until(() => /listening on \S+\n/.test(output) || child.exitCode !== null);
  if (child.exitCode !== null) throw new Error(output);
  return { url: /listening on (\S+)/.exec(output)[1], stop };
}
