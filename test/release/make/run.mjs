// Has a release make the fixtures of a new folder in test/release/. A checkout must be installed and built already.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../../..", import.meta.url));
const [release, version] = process.argv.slice(2);
const run = (cwd, [command, ...args], env) =>
  execFileSync(command, args, { cwd, stdio: "inherit", env: { ...process.env, ...env } });

function refuse(reason) {
  console.error(reason);
  process.exit(1);
}

if (!/^v\d+$/.test(version)) refuse("Usage: npm run fixture -- <commit or checkout> <folder, such as v2>");
const folder = join(root, "test/release", version);
if (existsSync(folder)) refuse(`${version} exists, and what a release stored never changes. Name a new folder.`);

const scratch = mkdtempSync(join(tmpdir(), "rouse-release-"));
try {
  const checkout = existsSync(join(release, "package.json")) ? resolve(release) : scratch;
  if (checkout === scratch) {
    run(root, ["git", "clone", "--quiet", "--no-checkout", ".", scratch]);
    const commit = execFileSync("git", ["rev-parse", "--verify", release], { cwd: root, encoding: "utf8" }).trim();
    run(scratch, ["git", "checkout", "--quiet", commit]);
    run(scratch, ["npm", "ci", "--no-audit", "--no-fund"]);
  }
  const vitest = ["npx", "--no", "--", "vitest", "run", "--config", "test/release/make/vitest.config.ts"];
  run(root, vitest, { RELEASE_CHECKOUT: checkout, RELEASE_FOLDER: folder });
} catch {
  rmSync(folder, { recursive: true, force: true });
  process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
