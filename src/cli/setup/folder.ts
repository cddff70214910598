import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { RouseError } from "../../lib/errors.ts";
import { parseDevVars } from "../dev-vars.ts";
import { createFile, projectFiles } from "../init.ts";
import { print } from "../output.ts";
import { OWN_SECRETS, randomSecret } from "../project.ts";
import { isStateInUse } from "../serve/claims.ts";
import { ignoreSecrets, wranglerConfig } from "../serve/project.ts";
import { CONFIG, type Draft } from "./draft.ts";
import { STATE } from "./local.ts";
import type { Host } from "./types.ts";

/** Refuses, before any question, a folder where the set-up would do harm. */
export async function checkFolder(): Promise<void> {
  const { file, isOurs } = wranglerConfig();
  if (file && !isOurs)
    throw new RouseError("other_worker", `${file} belongs to another Worker`, { fix: "run this in an empty folder" });
  if (await isStateInUse(STATE))
    throw new RouseError("state_in_use", "`rouse serve` is running in this folder", {
      fix: "stop it, and run this again",
    });
}

/** Saves the draft, in a project that the host can run. The config comes last, so a project that has one is whole. */
export function saveProject(draft: Draft, host: Host): void {
  const config = draft.text();
  const needsProject = !existsSync(CONFIG) || (host === "cloudflare" && !wranglerConfig().file);
  const files = Object.entries(needsProject ? projectFiles() : {});
  for (const [name, content] of files) if (name !== CONFIG && name !== ".dev.vars") createFile(name, content);
  ignoreSecrets();

  // A deploy takes its secrets from the file alone.
  const saved = existsSync(".dev.vars") ? parseDevVars(readFileSync(".dev.vars", "utf8"), ".dev.vars") : {};
  for (const name of OWN_SECRETS.filter((each) => each === "ROUSE_TOKEN" || config.includes(each)))
    draft.setVariable(name, saved[name] || draft.env[name] || randomSecret());
  draft.save();
  print(`\nSaved ${CONFIG}, and the secrets in .dev.vars.`);
  if (wranglerConfig().file && !isInstalled()) install();
}

/** It is not, if this command was run from a copy of Rouse somewhere else. */
function isInstalled(): boolean {
  try {
    return Boolean(createRequire(resolve(CONFIG)).resolve("rouse/package.json"));
  } catch {
    return false;
  }
}

function install(): void {
  print("Installing the project's packages…");
  if (spawnSync("npm install --no-audit --no-fund", { shell: true, stdio: "inherit" }).status === 0) return;
  throw new RouseError("not_installed", "`npm install` failed", { fix: "mend that, and run `npx rouse setup` again" });
}
