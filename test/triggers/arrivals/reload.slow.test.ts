import { expect, test } from "vitest";
import { serveProject } from "../../cli/served-project.ts";
import { hook, numbered } from "../../support/receiver.ts";
import { runtime } from "../../support/rouse.ts";

test("a config save keeps the counts that were still batched", { timeout: 300_000 }, async () => {
  const config = (name) => JSON.stringify({ webhooks: [hook("in", { name })] });
  const server = await serveProject(runtime, { "openclaw.json": config("before") });
  for (const _ of numbered(9)) await (await server.fetch("/webhook/in", { method: "POST", body: "{}" })).text();
  server.save("openclaw.json", config("after"));
  await server.printed("Reloaded");
  expect((await server.get("/api/arrivals/summary")).triggers["webhook:in"].refused).toBe(9);
});
