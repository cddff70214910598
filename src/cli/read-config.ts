import type { Config } from "../config/load.ts";
import { loadConfig } from "../schema.ts";
import { readConfigText, readEnv } from "./project.ts";

export const readConfig = (file = "openclaw.json"): Config => loadConfig(readConfigText(file), readEnv(), file);
