import type { Command } from "commander";
import { withApi } from "../api.ts";
import { exportTo } from "./export.ts";
import { importFrom } from "./import.ts";

export function register(program: Command): void {
  withApi(program.command("export <file>"))
    .description("write all that is stored to a file, without secrets")
    .action(exportTo);
  withApi(program.command("import <file>"))
    .description("pause, and add what an export has")
    .option("--yes", "do not ask before passing the day's quota, or importing what would expire")
    .option("--dry-run", "check the file and count its rows, and change nothing")
    .action(importFrom);
}
