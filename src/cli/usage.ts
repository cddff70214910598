import { type Command, Option } from "commander";
import type { UsageRow } from "../types/usage.ts";
import { dollars, USAGE_KEYS } from "../types/usage.ts";
import { type ApiOptions, callApi, withApi } from "./api.ts";
import { print, printJson, table } from "./output.ts";

export function register(program: Command): void {
  withApi(program.command("usage"))
    .description("show the turns, tokens and cost of the last days")
    .addOption(new Option("--by <key>", "what to add them up by").choices(USAGE_KEYS).default("trigger"))
    .option("--since <duration>", "how far back, in whole days with today", "7d")
    .action(async (options: ApiOptions & { by: string; since: string }) => {
      const { by, since } = options;
      const answer = await callApi<{ usage: UsageRow[] }>(
        options,
        "GET",
        `/api/usage?${new URLSearchParams({ by, since })}`,
      );
      if (options.json) return printJson(answer);
      if (answer.usage.length === 0) return print(`No turns in ${since}.`);
      table([[by.toUpperCase(), "TURNS", "TOKENS", "IN", "OUT", "COST"], ...answer.usage.map(rowOf)]);
      if (answer.usage.some(({ unpricedTurns }) => unpricedTurns > 0))
        print("\nA cost is unknown until its agent has a price.");
    });
}

function rowOf({ key, turns, tokens, inputTokens, outputTokens, costUsd, unpricedTurns }: UsageRow): string[] {
  const cost =
    costUsd === null ? "unknown" : `${dollars(costUsd)}${unpricedTurns ? `, and ${unpricedTurns} unknown` : ""}`;
  return [key, ...[turns, tokens, inputTokens, outputTokens].map((count) => count.toLocaleString("en")), cost];
}
