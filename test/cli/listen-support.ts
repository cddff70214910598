import { expect } from "vitest";
import { until } from "../support/rouse.ts";
import { heardBy } from "./served-project.ts";

export const files = (...channels) => ({ "openclaw.json": JSON.stringify({ channels, alertTo: [] }) });
export const problemsOf = async (server) => (await server.get("/api/status")).problems;
export const problem = (server, cause) =>
  until(async () => (await problemsOf(server)).find((each) => each.cause.includes(cause)));
export const mended = (server) => until(async () => (await problemsOf(server)).length === 0);
export const hears = (server, texts) => expect.poll(() => heardBy(server), { timeout: 30_000 }).toEqual(texts);

export async function reload(server, ...channels) {
  const reloads = server.count("Reloaded");
  server.save("openclaw.json", files(...channels)["openclaw.json"]);
  await server.printed("Reloaded", reloads + 1);
}
