import type { Command } from "commander";
import { RouseError } from "../lib/errors.ts";
import type { BusEvent } from "../types/event.ts";
import { type ApiOptions, apiList, callApi, wholeNumber, withApi } from "./api.ts";
import { print, printJson } from "./output.ts";
import { describeEvent } from "./tail.ts";

export function register(program: Command): void {
  const events = program.command("events").description("emit and list events");

  withApi(events.command("emit <name> [data]"))
    .description("put an event on the bus, with its data as a JSON object")
    .option("--id <id>", "an id of yours; emitting it again makes no second event")
    .action(async (name: string, data = "{}", options: ApiOptions & { id?: string }) => {
      const answer = await callApi(options, "POST", "/api/events", { name, data: parseData(data), id: options.id });
      if (options.json) printJson(answer);
      else print(`Emitted ${name}`);
    });

  withApi(events.command("list"))
    .description("list events, newest first")
    .option("--name <name>", "only events of this name")
    .option("--limit <count>", "how many to list", wholeNumber, 20)
    .action(async (options: ApiOptions & { name?: string; limit: number }) => {
      const { name, limit } = options;
      const found = await apiList<BusEvent>(options, "/api/events", "events", { name, limit });
      if (options.json) printJson({ events: found });
      else print(found.map(describeEvent).join("\n") || "No events.");
    });
}

function parseData(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new RouseError("bad_json", "the event's data is not JSON", { fix: `quote it like '{"count": 3}'` });
  }
}
