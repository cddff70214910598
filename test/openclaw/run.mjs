// Installs the real OpenClaw, once, and runs gateway.check.ts against it.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";

const VERSION = "2026.9.6";
const node = process.env.OPENCLAW_NODE ?? process.execPath;
const dir = process.env.OPENCLAW_DIR ?? join(tmpdir(), "rouse-openclaw");
const manifest = join(dir, "node_modules/openclaw/package.json");
const installed = () => existsSync(manifest) && JSON.parse(readFileSync(manifest, "utf8"));

if (Number.parseInt(execFileSync(node, ["-p", "process.versions.node"]), 10) < 24) {
  console.error("OpenClaw needs Node 24: set OPENCLAW_NODE to the path of such a node.");
  process.exit(1);
}

if (installed().version !== VERSION) {
  mkdirSync(dir, { recursive: true });
  if (!existsSync(join(dir, "package.json"))) writeFileSync(join(dir, "package.json"), '{"private": true}');
  const env = { ...process.env, PATH: dirname(node) + delimiter + process.env.PATH };
  execFileSync("npm", ["install", "--prefix", dir, `openclaw@${VERSION}`], { env, stdio: "inherit" });
}

const { status } = spawnSync("npx", ["vitest", "run", "--config", "test/openclaw/vitest.config.ts"], {
  env: { ...process.env, OPENCLAW_NODE: node, OPENCLAW_BIN: join(dirname(manifest), installed().bin.openclaw) },
  stdio: "inherit",
});
process.exit(status ?? 1);
