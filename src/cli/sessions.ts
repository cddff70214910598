import type { Command } from "commander";
import type { SessionPage } from "../types/status.ts";
import { type ApiOptions, callApi, withApi } from "./api.ts";
import { clockTime, print, printJson, table, zoneInUse } from "./output.ts";

export function register(program: Command): void {
  const sessions = program.command("sessions").description("list sessions, and end their history");
  withApi(sessions.command("list")).description("list the sessions, the one that was active last first").action(list);
  withApi(sessions.command("reset <id>")).description("end a session's history; its messages stay").action(reset);
}

async function list(options: ApiOptions): Promise<void> {
  const sessions: SessionPage["sessions"] = [];
  for (let cursor: string | null = ""; cursor !== null; ) {
    const page: SessionPage = await callApi(
      options,
      "GET",
      `/api/sessions?${new URLSearchParams({ cursor, limit: "200" })}`,
    );
    sessions.push(...page.sessions);
    cursor = page.nextCursor;
  }
  sessions.sort((a, b) => b.lastActive.localeCompare(a.lastActive));
  if (options.json) return printJson({ sessions });
  if (sessions.length === 0) return print("No sessions yet.");
  table([["ID", `LAST ACTIVE (${zoneInUse()})`], ...sessions.map(({ id, lastActive }) => [id, clockTime(lastActive)])]);
}

async function reset(id: string, options: ApiOptions): Promise<void> {
  const answer = await callApi(options, "POST", `/api/sessions/${encodeURIComponent(id)}/reset`);
  if (options.json) printJson(answer);
  else print(`Reset ${id}. Its next turn starts a new conversation.`);
}
