import { Command } from "commander";
import { RouseError } from "../lib/errors.ts";
import { printError } from "./output.ts";
import { version } from "./package.ts";

/** The commands that each module registers, in the order of `--help`. */
const MODULES: [string[], () => Promise<{ register(program: Command): void }>][] = [
  [["setup"], () => import("./setup/command.ts")],
  [["init"], () => import("./init.ts")],
  [["check"], () => import("./check.ts")],
  [["serve"], () => import("./serve/command.ts")],
  [["status"], () => import("./status.ts")],
  [["doctor"], () => import("./doctor.ts")],
  [["send"], () => import("./send.ts")],
  [["tail"], () => import("./tail.ts")],
  [["messages"], () => import("./messages.ts")],
  [["sessions"], () => import("./sessions.ts")],
  [["memory"], () => import("./memory.ts")],
  [["approvals"], () => import("./approvals.ts")],
  [["arrivals"], () => import("./arrivals.ts")],
  [["backtest"], () => import("./backtest.ts")],
  [["usage"], () => import("./usage.ts")],
  [["cron"], () => import("./cron/command.ts")],
  [["webhook"], () => import("./webhook.ts")],
  [["gmail"], () => import("./gmail/command.ts")],
  [["watch"], () => import("./watch.ts")],
  [["mute"], () => import("./mute.ts")],
  [["followup"], () => import("./followup.ts")],
  [["events"], () => import("./events.ts")],
  [["connect"], () => import("./connect/command.ts")],
  [["pause", "resume"], () => import("./pause.ts")],
  [["export", "import"], () => import("./backup/command.ts")],
];

const program = new Command("rouse").description("Wakes an AI agent when something happens.").version(version);
// Loading every module would double the time that most commands take.
const named = MODULES.filter(([names]) => names.includes(process.argv[2] ?? ""));
for (const [, load] of named.length > 0 ? named : MODULES) (await load()).register(program);

// A reader that has seen enough, such as `head`, ends the command quietly.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

try {
  await program.parseAsync();
} catch (thrown) {
  const { message, details } = RouseError.from(thrown);
  printError(`${message}${details.fix ? `; ${details.fix}` : ""}`.replace(/^/gm, "rouse: "));
  process.exitCode = 1;
}
