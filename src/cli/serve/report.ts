import { RouseError } from "../../lib/errors.ts";
import type { StatusReport } from "../../types/status.ts";
import { DEFAULT_PORT } from "../api.ts";
import { print, printError } from "../output.ts";
import { printStatus } from "../status.ts";

export function greet(url: string, token: string, status: StatusReport): void {
  const job = status.triggers.find(({ kind, working }) => kind === "cron" && working);
  const command = job ? `cron trigger ${job.id}` : "send hello";
  print(`Rouse is listening on ${url}\n${dashboardLine(url, token)}\n`);
  printStatus(status);
  print(`\nTry: npx rouse ${command}${url === `http://127.0.0.1:${DEFAULT_PORT}` ? "" : ` --url ${url}`}\n`);
}

export function reportReload(url: string, status: StatusReport, newToken?: string): void {
  print("");
  printStatus(status);
  if (newToken) print(`\nROUSE_TOKEN has changed. ${dashboardLine(url, newToken)}`);
  print(`\nReloaded, on ${url}\n`);
}

export function reportFailure(error: unknown): void {
  const { message, details } = RouseError.from(error);
  printError(`${message}${details.fix ? `; ${details.fix}` : ""}`.replace(/^/gm, "rouse: "));
}

function dashboardLine(url: string, token: string): string {
  // A log file must not hold the token.
  const login = process.stdout.isTTY ? `#token=${encodeURIComponent(token)}` : " (sign in with ROUSE_TOKEN)";
  return `Dashboard: ${url}/${login}`;
}
