import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildCli } from "./build-cli.mjs";

const run = (...args) => execFileSync(process.execPath, args, { stdio: "inherit" });

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
mkdirSync("dist", { recursive: true });
for (const chunk of readdirSync("dist").filter((file) => file.startsWith("cli-"))) rmSync(`dist/${chunk}`);

await buildCli("dist");
run("scripts/build-dashboard.mjs");
run("scripts/build-schema.mjs");
run("node_modules/typescript/bin/tsc", "--project", "scripts/tsconfig.types.json");
