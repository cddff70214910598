import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { RouseError } from "../../lib/errors.ts";
import { print } from "../output.ts";
import { packageDir } from "../package.ts";
import { newSecret, OWN_SECRETS, readEnv } from "../project.ts";

const readIfPresent = (file: string): string => (existsSync(file) ? readFileSync(file, "utf8") : "");

/** The entry that `wrangler deploy` would bundle here. Another Worker's `wrangler.toml` does not name our config. */
export function findEntry(): string {
  const wrangler = readIfPresent("wrangler.toml");
  const [, main] = /^\s*main\s*=\s*["'](.+?)["']/m.exec(wrangler) ?? [];
  return main && wrangler.includes("openclaw.json") ? resolve(main) : join(packageDir, "src/index.ts");
}

/** Lets a first run work. The folder is left alone, and may be read-only, while nothing that is needed is missing. */
export function createSecrets(needed: string[]): void {
  const env = readEnv();
  const missing = OWN_SECRETS.filter((name) => !env[name]?.trim());
  if (!missing.some((name) => needed.includes(name))) return;
  try {
    const ignored = readIfPresent(".gitignore").split(/\s+/);
    const unignored = [".dev.vars", ".rouse/"].filter((pattern) => !ignored.includes(pattern));
    if (unignored.length > 0) appendLines(".gitignore", unignored);
    appendLines(".dev.vars", missing.map(newSecret), 0o600);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new RouseError("unwritable_file", `cannot write .gitignore and .dev.vars here (${code})`, {
      fix: `set ${missing.join(" and ")} in the environment`,
    });
  }
  print(`Wrote a random ${missing.join(" and ")} to .dev.vars`);
}

function appendLines(file: string, lines: string[], mode?: number): void {
  const unfinishedLine = /[^\n]$/.test(readIfPresent(file));
  appendFileSync(file, `${unfinishedLine ? "\n" : ""}${lines.join("\n")}\n`, { mode });
}
