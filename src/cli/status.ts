import type { Command } from "commander";
import { strangersText } from "../texts/listening.ts";
import { counted } from "../texts/names.ts";
import type { StatusReport, SubjectStatus } from "../types/status.ts";
import { type ApiOptions, callApi, withApi } from "./api.ts";
import { oneLine, print, printJson, table, zonedTime } from "./output.ts";

export function register(program: Command): void {
  withApi(program.command("status"))
    .description("show what works, what does not, and why")
    .action(async (options: ApiOptions) => {
      const status = await callApi<StatusReport>(options, "GET", "/api/status");
      if (options.json) return printJson(status);
      printStatus(status);
      const quotas = status.quotas.map(({ name, share }) => `${name} ${Math.round(share * 100)}%`);
      if (quotas.length > 0) print(`\nToday's estimated use of Cloudflare's Free plan: ${quotas.join(", ")}`);
    });
}

export function printStatus(status: StatusReport): void {
  const { triggers, agents, channels, skills, nodes, problems, missingSecrets } = status;
  if (status.pausedAt)
    print(`Paused since ${zonedTime(status.pausedAt)}: arrivals are stored, and wait for \`rouse resume\`.\n`);
  const subjects = [...triggers, ...agents, ...channels, ...skills, ...nodes];
  table(subjects.map((subject) => [subject.kind, subject.id, subject.state, subject.detail ?? "", noteOn(subject)]));
  for (const { id, strangers } of channels) if (strangers) print(`\nChannel ${id} ${strangersText(strangers)}.`);
  if (problems.length > 0) print("\nProblems:");
  for (const { subject, since, cause, fix, waiting, dead = 0, isOver } of problems) {
    const backlog = waiting ? ` (${waiting} waiting)` : "";
    const state = isOver ? ` gave up on ${counted(dead, "earlier message")}` : `, since ${zonedTime(since)}`;
    print(`  ${subject}${state}: ${explain(cause, fix)}${backlog}`);
  }
  if (status.unfinished > 0)
    print(`\nRouse has ${counted(status.unfinished, "unfinished message")}; see \`rouse messages list\``);
  if (status.isAsking) print("\nAn agent waits for your approval; see `rouse approvals list`");
  if (missingSecrets.length > 0) print(`\nMissing secrets: ${missingSecrets.join(", ")}`);
}

const explain = (cause: string, fix?: string): string => oneLine(cause, 300) + (fix ? `; ${fix}` : "");

function noteOn({ cause, fix, nextRun, last }: SubjectStatus): string {
  if (cause) return explain(cause, fix);
  const next = nextRun && `next ${zonedTime(nextRun)}`;
  return [next, last && `last ${last.status} ${zonedTime(last.at)}`].filter(Boolean).join(", ");
}
