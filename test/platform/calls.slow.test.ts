import { expect, test } from "vitest";
import { startRouse, until } from "../support/rouse.ts";

test("the bus and a session that keep calling each other stay within the depth that Cloudflare allows", async () => {
  const rouse = await startRouse(
    { agents: [{ id: "chatter", type: "custom" }], events: [{ id: "each", on: "chatter", agent: "relay" }] },
    { entry: "test/support/chatter.ts" },
  );
  await rouse.send("300");
  await until(async () => (await rouse.api("GET", "/api/stats")).triggers["event:each"]?.done === 300);
  expect(await rouse.takeBreaches()).toEqual([]);
});
