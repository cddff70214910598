import { randomBytes } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "../config/load.ts";
import { RouseError } from "../lib/errors.ts";
import { loadConfig } from "../schema.ts";
import { parseDevVars } from "./dev-vars.ts";

/** The secrets that need no account, so that Rouse can make them up. */
export const OWN_SECRETS = ["ROUSE_TOKEN", "GITHUB_WEBHOOK_SECRET"];

export const newSecret = (name: string): string => `${name}=${randomBytes(32).toString("hex")}`;

function readText(file: string, fix: string): string {
  try {
    return new TextDecoder().decode(readFileSync(file));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const cause = code === "ENOENT" ? "does not exist" : code === "EISDIR" ? "is a folder" : `cannot be read (${code})`;
    throw new RouseError("unreadable_file", `${file} ${cause}`, { fix });
  }
}

/** The environment, over the folder's `.dev.vars`. An empty variable counts as unset. */
export function readEnv(dir = process.cwd()): Record<string, string> {
  const file = join(dir, ".dev.vars");
  const saved = existsSync(file) ? readText(file, "make it a file of NAME=value lines") : "";
  const set = Object.entries(process.env).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return { ...parseDevVars(saved, file), ...Object.fromEntries(set) };
}

export const readConfigText = (file = "openclaw.json"): string =>
  readText(file, "run `rouse init` to start a project here, or name a file with --config");

export const readConfig = (file = "openclaw.json"): Config => loadConfig(readConfigText(file), readEnv(), file);
