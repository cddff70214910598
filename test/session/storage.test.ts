import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { deliver, hook } from "../support/receiver.ts";
import { runtime, startRouse, tempDir, until } from "../support/rouse.ts";

const DAY = 86_400_000;

test("an expired session leaves no data behind, and can begin again", async () => {
  const stateDir = join(tempDir(), "state, with a comma");
  const rouse = await startRouse(
    { webhooks: [hook("in", { sessionId: "pr:{payload.id2}" })] },
    { stateDir, now: "2030-01-01T08:10Z" },
  );
  const largeFiles = () =>
    readdirSync(stateDir, { recursive: true }).filter(
      (file) => file.includes("Session") && statSync(join(stateDir, file)).size > 500_000,
    );
  await deliver(rouse, "m", { id2: 7, filler: "x".repeat(900_000) });
  await rouse.ended("pr:7");
  await until(async () => (await rouse.api("GET", "/api/events")).events.length === 1);
  expect(largeFiles()).not.toEqual([]);
  await rouse.advance(8 * DAY);
  for (let minute = 0; minute < 15; minute++) {
    await rouse.advance(60_000);
    await rouse.tick();
  }
  expect((await rouse.api("GET", "/api/sessions")).sessions).toEqual([]);
  // workerd empties the database in its log, and shrinks the files later.
  if (runtime === "deno") expect(largeFiles()).toEqual([]);
  await deliver(rouse, "again", { id2: 7 });
  expect(await rouse.ended("pr:7")).toMatchObject([{ reply: "again" }]);
  await until(async () => (await rouse.api("GET", "/api/sessions")).sessions.length === 1);
});
