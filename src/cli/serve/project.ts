import { once } from "node:events";
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { Worker } from "node:worker_threads";
import { RouseError } from "../../lib/errors.ts";
import { oneLine, print, printError } from "../output.ts";
import { packageDir } from "../package.ts";
import { newSecret, OWN_SECRETS, readEnv } from "../project.ts";

export const STOCK_ENTRY: string = join(packageDir, "src/index.ts");

/** In the order in which Wrangler prefers them. */
const WRANGLER_FILES = ["wrangler.json", "wrangler.jsonc", "wrangler.toml"];

/** Showing warnings would make Wrangler look online for a newer version. */
const READ_MAIN = `
  const { parentPort, workerData: { wrangler, config } } = require("node:worker_threads");
  const read = (env) => require(wrangler).unstable_readConfig({ config, env }, { hideWarnings: true });
  const { main, definedEnvironments } = read();
  parentPort.postMessage(main ?? definedEnvironments.map((env) => read(env).main).find(Boolean));
`;

const readIfPresent = (file: string): string => (existsSync(file) ? readFileSync(file, "utf8") : "");

/** The folder's Wrangler config, which may be another Worker's. */
export function wranglerConfig(): { file?: string; isOurs: boolean } {
  const file = WRANGLER_FILES.find((name) => existsSync(name));
  return { file, isOurs: file !== undefined && /openclaw\.json|NodeLink/.test(readIfPresent(file)) };
}

/** The entry that `wrangler deploy` would bundle here. Another Worker's Wrangler config does not name ours. */
export async function findEntry(): Promise<string> {
  const { file: config, isOurs } = wranglerConfig();
  const main = config && isOurs ? await readMain(config) : undefined;
  if (config && !main) printError(`Warning: ${config} names no entry of Rouse's, so the stock one runs.`);
  return main ?? STOCK_ENTRY;
}

/** Wrangler gets a thread of its own: once loaded, it holds much memory, and sends `fetch` through any proxy in `env`. */
async function readMain(config: string): Promise<string | undefined> {
  const wrangler = createRequire(import.meta.url).resolve("wrangler");
  const thread = new Worker(READ_MAIN, { eval: true, env: {}, workerData: { wrangler, config } });
  try {
    const [main] = await once(thread, "message");
    return main;
  } catch (error) {
    const { message, location } = error as Error & { location?: { line: number } };
    const cause = oneLine(stripVTControlCharacters(message));
    throw new RouseError("bad_wrangler_config", location ? `${config}:${location.line}: ${cause}` : cause);
  } finally {
    await thread.terminate();
  }
}

/** Lets a first run work. The folder is left alone, and may be read-only, while nothing that is needed is missing. */
export function createSecrets(needed: string[]): void {
  const env = readEnv();
  const missing = OWN_SECRETS.filter((name) => !env[name]?.trim());
  if (!missing.some((name) => needed.includes(name))) return;
  try {
    ignoreSecrets();
    appendLines(".dev.vars", missing.map(newSecret), 0o600);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new RouseError("unwritable_file", `cannot write .gitignore and .dev.vars here (${code})`, {
      fix: `set ${missing.join(" and ")} in the environment`,
    });
  }
  print(`Wrote a random ${missing.join(" and ")} to .dev.vars`);
}

/** Keeps the secrets and the messages out of git. */
export function ignoreSecrets(): void {
  const ignored = readIfPresent(".gitignore").split(/\s+/);
  const unignored = [".dev.vars", ".rouse/"].filter((pattern) => !ignored.includes(pattern));
  if (unignored.length > 0) appendLines(".gitignore", unignored);
}

function appendLines(file: string, lines: string[], mode?: number): void {
  const unfinishedLine = /[^\n]$/.test(readIfPresent(file));
  appendFileSync(file, `${unfinishedLine ? "\n" : ""}${lines.join("\n")}\n`, { mode });
}
