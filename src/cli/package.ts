import { createRequire } from "node:module";
import { dirname } from "node:path";

const require = createRequire(import.meta.url);

export const packageDir: string = dirname(require.resolve("rouse/package.json"));
export const version: string = require("rouse/package.json").version;
