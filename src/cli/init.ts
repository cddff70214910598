import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { Command } from "commander";
import { print } from "./output.ts";
import { packageDir } from "./package.ts";
import { newSecret, OWN_SECRETS, writeWhole } from "./project.ts";

const read = (...path: string[]): string => readFileSync(join(...path), "utf8");

/** Where this copy of Rouse came from, so that the new project depends on the same. */
function origin(): string {
  const parent = resolve(packageDir, "../..");
  const isInstalled = basename(dirname(packageDir)) === "node_modules" && existsSync(join(parent, "package.json"));
  const spec: string | undefined = isInstalled
    ? JSON.parse(read(parent, "package.json")).dependencies?.rouse
    : undefined;
  if (!spec) return `file:${packageDir}`;
  return spec.startsWith("file:") ? `file:${resolve(parent, spec.slice("file:".length))}` : spec;
}

/** The shipped config, in this machine's time zone. */
export function withLocalZone(shipped: string): string {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const zone = timeZone && timeZone !== "Etc/Unknown" ? timeZone : "UTC";
  return shipped.replace(/^ {2}timezone: .*/m, `  timezone: "${zone}",`);
}

export const starterConfig = (): string =>
  withLocalZone(read(packageDir, "openclaw.json")).replace(
    /^(?= {2}timezone: )/m,
    '  $schema: "./node_modules/rouse/dist/openclaw.schema.json",\n',
  );

/** A project starts from the package's own files, so that there is one copy of each. */
export function projectFiles(): Record<string, string> {
  const manifest = {
    private: true,
    type: "module",
    scripts: { start: "rouse serve", deploy: "wrangler deploy --secrets-file .dev.vars" },
    dependencies: { rouse: origin(), wrangler: JSON.parse(read(packageDir, "package.json")).dependencies.wrangler },
  };
  return {
    "openclaw.json": starterConfig(),
    "wrangler.toml": read(packageDir, "wrangler.toml").replace(
      /^command = .*/m,
      'command = "npx --no rouse check --quiet"',
    ),
    "src/index.ts": read(packageDir, "src/index.ts").replace('"./rouse.ts"', '"rouse"'),
    "package.json": `${JSON.stringify(manifest, null, 2)}\n`,
    ".gitignore": "node_modules/\n.dev.vars\n.rouse/\n.wrangler/\n",
    ".dev.vars": `${OWN_SECRETS.map(newSecret).join("\n")}\n`,
  };
}

/** False if the file exists already. */
export function createFile(file: string, content: string): boolean {
  if (existsSync(file)) return false;
  writeWhole(file, content);
  return true;
}

function init(folder: string): void {
  for (const [name, content] of Object.entries(projectFiles())) {
    print(`${createFile(join(folder, name), content) ? "created" : "kept   "}  ${name}`);
  }
  if (!read(folder, ".gitignore").includes(".dev.vars")) {
    print("Warning: add .dev.vars and .rouse/ to your .gitignore; they hold secrets and messages.");
  }
  print("");
  print("Next:");
  if (folder !== ".") print(`  cd ${folder}`);
  if (!existsSync(join(folder, "node_modules/rouse"))) print("  npm install");
  print("  npx rouse setup    connects a model and a chat, here or on Cloudflare");
  print("  npx rouse serve    runs it here");
  print("  npx rouse doctor   tries each part of the Rouse at ROUSE_URL");
}

export function register(program: Command): void {
  program
    .command("init")
    .description("start a project that depends on Rouse; overwrites nothing")
    .argument("[folder]", "where to start it", ".")
    .action(init);
}
