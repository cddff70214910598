import type { Command } from "commander";
import { entriesOf } from "../config/file.ts";
import type { Config } from "../config/load.ts";
import { sessionList } from "../config/sessions.ts";
import { LISTS } from "../schema.ts";
import { print, printJson, table } from "./output.ts";
import { readConfig, readEnv } from "./project.ts";

interface Options {
  config: string;
  json?: boolean;
  quiet?: boolean;
}

function review(config: Config, env: Record<string, string>) {
  return {
    // A session has nothing that could be off.
    entries: LISTS.filter((list) => list !== sessionList).flatMap((list) =>
      entriesOf(config, list).map(({ id, off }) => ({ list: list.key, id, off: off?.cause })),
    ),
    secrets: [...new Set(["ROUSE_TOKEN", ...config.secretNames])].map((name) => ({ name, set: !!env[name]?.trim() })),
    warnings: config.writtenSecrets.map(
      (path) => `${path} holds a secret that is written out in the file; move it to .dev.vars and write "\${NAME}"`,
    ),
  };
}

function check({ config: file, json, quiet }: Options): void {
  const report = review(readConfig(file), readEnv());
  if (json) {
    printJson(report);
    return;
  }

  print(`${file} is valid.`);
  for (const warning of report.warnings) print(`Warning: ${warning}`);
  if (quiet) return;

  print("");
  table([["LIST", "ID", "HERE"], ...report.entries.map(({ list, id, off }) => [list, id, off ? `off: ${off}` : "ok"])]);
  print("");
  table([["SECRET", "HERE"], ...report.secrets.map(({ name, set }) => [name, set ? "set" : "not set"])]);
  print("");
  print("Put each secret in .dev.vars as NAME=value. Then set them all on the deployed Worker:");
  print("  npx wrangler secret bulk .dev.vars");
}

export function register(program: Command): void {
  program
    .command("check")
    .description("check the config, and list the secrets that it needs")
    .option("--config <file>", "the config file", "openclaw.json")
    .option("--quiet", "print only mistakes and warnings")
    .option("--json", "print JSON")
    .action(check);
}
