import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "dotenv";
import { type Config, loadConfig } from "../config/load.ts";
import { RouseError } from "../errors.ts";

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
  const saved = existsSync(file) ? parse(readText(file, "make it a file of NAME=value lines")) : {};
  return { ...saved, ...Object.fromEntries(Object.entries(process.env).filter(([, value]) => value)) } as Record<
    string,
    string
  >;
}

export const readConfigText = (file = "openclaw.json"): string =>
  readText(file, "run `rouse init` to start a project here, or name a file with --config");

export const readConfig = (file = "openclaw.json"): Config => loadConfig(readConfigText(file), readEnv(), file);
