import { Command } from "commander";
import { RouseError } from "../lib/errors.ts";
import * as approvals from "./approvals.ts";
import * as arrivals from "./arrivals.ts";
import * as backtest from "./backtest.ts";
import * as backup from "./backup/command.ts";
import * as check from "./check.ts";
import * as connect from "./connect/command.ts";
import * as cron from "./cron/command.ts";
import * as doctor from "./doctor.ts";
import * as events from "./events.ts";
import * as followup from "./followup.ts";
import * as gmail from "./gmail/command.ts";
import * as init from "./init.ts";
import * as memory from "./memory.ts";
import * as messages from "./messages.ts";
import * as mute from "./mute.ts";
import { printError } from "./output.ts";
import { version } from "./package.ts";
import * as pause from "./pause.ts";
import * as send from "./send.ts";
import * as serve from "./serve/command.ts";
import * as sessions from "./sessions.ts";
import * as setup from "./setup/command.ts";
import * as status from "./status.ts";
import * as tail from "./tail.ts";
import * as usage from "./usage.ts";
import * as watch from "./watch.ts";
import * as webhook from "./webhook.ts";

const program = new Command("rouse").description("Wakes an AI agent when something happens.").version(version);
for (const command of [
  setup,
  init,
  check,
  serve,
  status,
  doctor,
  send,
  tail,
  messages,
  sessions,
  memory,
  approvals,
  arrivals,
  backtest,
  usage,
  cron,
  webhook,
  gmail,
  watch,
  mute,
  followup,
  events,
  connect,
  pause,
  backup,
]) {
  command.register(program);
}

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
