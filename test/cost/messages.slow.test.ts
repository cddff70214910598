import { describe, expect, test } from "vitest";
import { scriptedModel } from "../stand-ins/model.ts";
import { deliverAll, gate, hook, numbered } from "../support/receiver.ts";
import { runtime, startRouse, until } from "../support/rouse.ts";
import { spent } from "../support/usage.ts";

// Only workerd reports the rows that Cloudflare bills.
describe.runIf(runtime === "workerd")("what Cloudflare bills", () => {
  test("a backlog ten times as long is read no more per message", async () => {
    const perMessage = async (backlog) => {
      const [first, rest] = [gate(), gate()];
      const model = await scriptedModel(() => (model.calls.length <= 20 ? first : rest).opened.then(() => "ok"));
      const rouse = await startRouse({ agents: [model.agent], webhooks: [hook()] });
      await deliverAll(rouse, numbered(backlog));
      const { rowsRead } = await spent(rouse, async () => {
        await deliverAll(rouse, numbered(20, "more"));
        await rouse.api("GET", "/api/sessions/webhook:in/messages?limit=20");
        first.open();
        await until(() => model.calls.length === 21);
      });
      return rowsRead;
    };
    expect(await perMessage(1000)).toBeLessThanOrEqual(1.5 * (await perMessage(100)));
  }, 120_000);

  test("the dashboard's first screen reads no more rows with 100,000 stored events than with 1,000", async () => {
    const firstScreen = async (count) => {
      const rouse = await startRouse(
        { agents: [{ id: "chatter", type: "custom" }] },
        { entry: "test/support/chatter.ts" },
      );
      await rouse.send(String(count - 1));
      await until(async () => (await rouse.api("GET", "/api/stats")).events["message:done"], 100_000);
      await until(async () => (await rouse.api("GET", "/api/stats")).events.chatter.times === count - 1);
      await rouse.advance(0);
      const { rowsRead } = await spent(rouse, async () => {
        for (const path of ["status", "stats", "messages?limit=8"]) await rouse.api("GET", `/api/${path}`);
      });
      return rowsRead;
    };
    // The margin is for the quota alerts that so many events raise.
    expect(await firstScreen(100_000)).toBeLessThanOrEqual((await firstScreen(1000)) + 100);
  }, 240_000);
});
