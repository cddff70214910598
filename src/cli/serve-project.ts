import { randomBytes } from "node:crypto";
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { print } from "./output.ts";
import { packageDir } from "./package.ts";
import { readEnv } from "./project.ts";

const OWN_SECRETS = ["ROUSE_TOKEN", "GITHUB_WEBHOOK_SECRET"];

const readIfPresent = (file: string): string => (existsSync(file) ? readFileSync(file, "utf8") : "");

/** The entry that `wrangler deploy` would bundle here. Another Worker's `wrangler.toml` does not name our config. */
export function findEntry(): string {
  const wrangler = readIfPresent("wrangler.toml");
  const [, main] = /^\s*main\s*=\s*["'](.+?)["']/m.exec(wrangler) ?? [];
  return main && wrangler.includes("openclaw.json") ? resolve(main) : join(packageDir, "src/index.ts");
}

/** Makes up the secrets that need no account, so that a first run works. */
export function createSecrets(): void {
  const env = readEnv();
  const missing = OWN_SECRETS.filter((name) => !env[name]?.trim());
  if (missing.length === 0) return;
  const lines = missing.map((name) => `${name}=${randomBytes(32).toString("hex")}`);
  appendLines(".dev.vars", lines, 0o600);
  const ignored = readIfPresent(".gitignore").split(/\s+/);
  const unignored = [".dev.vars", ".rouse/"].filter((pattern) => !ignored.includes(pattern));
  if (unignored.length > 0) appendLines(".gitignore", unignored);
  print(`Wrote a random ${missing.join(" and ")} to .dev.vars`);
}

function appendLines(file: string, lines: string[], mode?: number): void {
  const unfinishedLine = /[^\n]$/.test(readIfPresent(file));
  appendFileSync(file, `${unfinishedLine ? "\n" : ""}${lines.join("\n")}\n`, { mode });
}
