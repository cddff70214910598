import { type Command, Option } from "commander";
import { DEFAULT_PORT, wholeNumber } from "../api.ts";

export function register(program: Command): void {
  program
    .command("serve")
    .description("run Rouse on this machine")
    .option("--config <file>", "the config file, read again when it is saved", "openclaw.json")
    .option("--port <port>", "the port to listen on; 0 picks a free one", wholeNumber, DEFAULT_PORT)
    .option("--host <address>", "the address to listen on", "127.0.0.1")
    .option("--state <dir>", "where messages and jobs are kept", ".rouse")
    .addOption(new Option("--runtime <name>", "what runs the Worker").choices(["workerd", "deno"]).default("workerd"))
    .action(async (options) => (await import("./run.ts")).serve(options));
}
