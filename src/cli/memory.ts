import type { Command } from "commander";
import type { Note, Notes } from "../types/note.ts";
import { type ApiOptions, callApi, withApi } from "./api.ts";
import { print, printJson, zonedTime } from "./output.ts";

export function register(program: Command): void {
  const memory = program.command("memory").description("read, trust and delete the notes that agents keep");
  withApi(memory.command("list")).description("print every note").action(list);
  withApi(memory.command("forget <id>")).description("delete a note").action(forget);
  withApi(memory.command("trust <id>")).description("let agents follow a fenced note as your own words").action(trust);
}

/** So that no note can pass for the heading of another. */
const indented = (text: string): string => text.replace(/^/gm, "    ");

async function list(options: ApiOptions): Promise<void> {
  const answer = await callApi<Notes>(options, "GET", "/api/memory");
  if (options.json) return printJson(answer);
  if (answer.notes.length === 0) return print("No notes.");
  for (const { id, text, savedAt, trigger, isFenced } of answer.notes) {
    print(`${id}  ${zonedTime(savedAt)}  ${trigger}${isFenced ? "  fenced" : ""}\n${indented(text)}`);
  }
  print(`${answer.characters} of ${answer.limit} characters are in use.`);
}

async function trust(id: string, options: ApiOptions): Promise<void> {
  const note = await callApi<Note>(options, "POST", `/api/memory/${encodeURIComponent(id)}/trust`);
  if (options.json) printJson(note);
  else print(`Trusted ${note.id}:\n${indented(note.text)}`);
}

async function forget(id: string, options: ApiOptions): Promise<void> {
  const note = await callApi<Note>(options, "DELETE", `/api/memory/${encodeURIComponent(id)}`);
  if (options.json) printJson(note);
  else print(`Forgot ${note.id}.`);
}
