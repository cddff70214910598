import type { Command } from "commander";
import { RouseError } from "../lib/errors.ts";
import type { PauseReport } from "../types/pause.ts";
import { type ApiOptions, callApi, notRouse, withApi } from "./api.ts";
import { print, printJson } from "./output.ts";

/** Each call notifies up to 4,000 sessions. */
const MAX_CALLS = 10;

export function register(program: Command): void {
  const command = (name: "pause" | "resume", description: string, done: string): Command =>
    withApi(program.command(name))
      .description(description)
      .action(async (options: ApiOptions) => {
        const report = await tellAll(options, name);
        if (options.json) printJson(report);
        else print(done);
      });
  command(
    "pause",
    "store what arrives, and start no turn, poll or send",
    "Paused. Arrivals are stored, and wait for `rouse resume`.",
  );
  command("resume", "go on after a pause or an import", "Resumed.");
}

export async function tellAll(options: ApiOptions, change: "pause" | "resume"): Promise<PauseReport> {
  for (let calls = 0; calls < MAX_CALLS; calls++) {
    const report = await callApi<PauseReport>(options, "POST", `/api/${change}`);
    if (report.isComplete) return report;
    if (report.isComplete !== false) throw notRouse(options);
  }
  throw new RouseError("untold", `some sessions have not heard of the ${change} yet`, {
    fix: "Rouse keeps telling them; run this again to see whether it is done",
  });
}
