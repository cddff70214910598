import { randomBytes } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { RouseError } from "../lib/errors.ts";
import { parseDevVars } from "./dev-vars.ts";

/** The secrets that need no account, so that Rouse can make them up. */
export const OWN_SECRETS = ["ROUSE_TOKEN", "GITHUB_WEBHOOK_SECRET"];

export const randomSecret = (): string => randomBytes(32).toString("hex");

export const newSecret = (name: string): string => `${name}=${randomSecret()}`;

/** Replaces a file in one step, so that a crash leaves either the old content or the new. */
export function writeWhole(file: string, content: string): void {
  const target = existsSync(file) ? realpathSync(file) : file;
  const draft = `${target}.tmp`;
  const mode = file.endsWith(".dev.vars") ? 0o600 : existsSync(target) ? statSync(target).mode : 0o666;
  try {
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(draft, content, { mode });
    renameSync(draft, target);
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    throw new RouseError("unwritable_file", `${file} cannot be written (${(error as NodeJS.ErrnoException).code})`, {
      fix: "choose a folder that you can write to",
    });
  }
}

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
  readText(file, "run `rouse init` or `rouse setup` to start a project here, or name a file with --config");
