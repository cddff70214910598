import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { tempDir, until } from "../../support/rouse.ts";

/** Newest first. */
export async function arrivals(rouse, query = "") {
  const all = [];
  for (let cursor = ""; cursor !== null; ) {
    const page = await rouse.api("GET", `/api/arrivals?limit=200&cursor=${cursor}&${query}`);
    all.push(...page.arrivals);
    cursor = page.nextCursor;
  }
  return all;
}

/** Waits until so many are on record, counted ones included, since a record follows its answer. */
export const recorded = (rouse, total, query = "") =>
  until(async () => {
    const all = await arrivals(rouse, query);
    return all.reduce((sum, { count = 1 }) => sum + count, 0) >= total && all;
  });

export const problems = async (rouse) => (await rouse.api("GET", "/api/status")).problems;

export function runBacktest(rouse, config, ...flags) {
  const cwd = tempDir();
  writeFileSync(join(cwd, "openclaw.json"), JSON.stringify(config));
  return rouse.cli(["backtest", ...flags], { cwd });
}

export async function backtest(rouse, config, ...flags) {
  const { stdout, stderr } = await runBacktest(rouse, config, "--json", ...flags);
  expect(stderr).toBe("");
  return JSON.parse(stdout);
}

export const replay = (rouse, { id }, body?) => rouse.api("POST", `/api/arrivals/${id}/replay`, body);
export const texts = async (rouse, session) => (await rouse.messages(session)).map(({ text }) => text);
