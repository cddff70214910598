import { describe, expect, test } from "vitest";
import { deliverAll, hook, numbered, receiver } from "../support/receiver.ts";
import { runtime, startRouse, until } from "../support/rouse.ts";

const MINUTE = 60_000;

// Only workerd reports the rows that Cloudflare bills.
describe.runIf(runtime === "workerd")("the alerts about quotas", () => {
  test("on another plan no quota raises an alert", async () => {
    const config = { agents: [{ id: "chatter", type: "custom" }] };
    const rouse = await startRouse(config, {
      entry: "test/support/chatter.ts",
      env: { ROUSE_PLAN: "paid" },
      now: "2030-01-01T08:00:00Z",
    });
    await rouse.send("24000");
    await until(async () => (await rouse.api("GET", "/api/stats")).events["message:done"], 100_000);
    await rouse.advance(MINUTE);
    expect((await rouse.api("GET", "/api/status")).quotas.some(({ share }) => share > 0.7)).toBe(true);
    expect(await rouse.messages("rouse:alerts")).toEqual([]);
  });

  test("status estimates today's quotas, and one alert goes out at 70%", async () => {
    const alerts = await receiver();
    const rouse = await startRouse(
      { channels: [alerts.channel], webhooks: [hook("in", { replyTo: [] })] },
      { now: "2030-01-01T08:00:00Z" },
    );
    await deliverAll(rouse, numbered(820));
    await until(async () => (await rouse.api("GET", "/api/stats")).triggers["webhook:in"].done === 820);
    await rouse.ended("rouse:alerts");
    expect(alerts.texts).toEqual([expect.stringMatching(/about 7\d\d of the 1000 "KV writes"/)]);
    expect((await rouse.api("GET", "/api/status")).quotas).toContainEqual({
      name: "KV writes",
      used: 820,
      limit: 1000,
      share: 0.82,
    });
  }, 120_000);
});
