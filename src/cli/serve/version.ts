import { stop as stopBundler } from "esbuild";
import { loadConfig } from "../../schema.ts";
import { apiToken } from "../api.ts";
import { readConfigText, readEnv } from "../project.ts";
import { bundleVersion } from "./bundle.ts";
import { findEntry, STOCK_ENTRY } from "./project.ts";
import type { RuntimeName } from "./runtime.ts";

/** All that a start takes from the project's files, so that it can be repeated after they have changed. */
export interface Version {
  code: string;
  config: string;
  env: Record<string, string> & { ROUSE_TOKEN: string };
}

/** Gives a function that reads the project as it is now, and throws its mistakes. */
export function versionReader(configFile: string, runtime: RuntimeName): () => Promise<Version> {
  let entry: string | undefined;
  let code = "";
  return async () => {
    const [text, variables] = [readConfigText(configFile), readEnv()];
    const { secretNames } = loadConfig(text, variables, configFile);
    const secrets = Object.entries(variables).filter(([name]) => secretNames.includes(name));
    const ROUSE_FROM_ENV = secretNames.filter((name) => process.env[name]).join(" ");
    const env = { ...Object.fromEntries(secrets), ROUSE_TOKEN: apiToken(), ROUSE_PLAN: "local", ROUSE_FROM_ENV };
    entry ??= await findEntry();
    // The owner's code is bundled each time, since a new `custom` entry in the config needs its new code.
    if (!code || entry !== STOCK_ENTRY) code = await bundleVersion(entry, runtime).finally(stopBundler);
    return { code, config: text, env };
  };
}
