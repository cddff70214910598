import { describe, expect, test } from "vitest";
import { scriptedModel } from "../stand-ins/model.ts";
import { deliver, gate, hook, numbered, receiver } from "../support/receiver.ts";
import { runtime, startRouse, until } from "../support/rouse.ts";

const MINUTE = 60_000;
const DAY = 86_400_000;

async function spent(rouse, work) {
  const before = await rouse.usage();
  await work();
  const after = await rouse.usage();
  return Object.fromEntries(["requests", "rowsRead", "rowsWritten"].map((name) => [name, after[name] - before[name]]));
}

async function round(rouse) {
  for (let minute = 0; minute < 15; minute++) {
    await rouse.advance(MINUTE);
    await rouse.tick();
  }
}

async function deliverAll(rouse, texts) {
  for (let start = 0; start < texts.length; start += 20) {
    await Promise.all(texts.slice(start, start + 20).map((text) => deliver(rouse, text)));
  }
}

// Only workerd reports the rows that Cloudflare bills.
describe.runIf(runtime === "workerd")("what Cloudflare bills", () => {
  test("a message takes at most 16 rows written and 5 object requests, deletion included", async () => {
    const model = await scriptedModel(["ok"]);
    const out = await receiver();
    // At this minute the bus's round visits no unused session, whose tables would be counted too.
    const rouse = await startRouse(
      { agents: [model.agent], channels: [out.channel], webhooks: [hook()] },
      { now: "2030-01-01T08:10:00Z" },
    );
    // One at a time, so that no two share an alarm or a report.
    const live = async (texts) => {
      for (const text of texts) {
        const sent = out.texts.length;
        await deliver(rouse, text);
        await until(() => out.texts.length > sent);
        await rouse.advance(0);
      }
    };
    await rouse.tick();
    await live(["makes the tables"]);
    const life = await spent(rouse, () => live(numbered(100)));
    await rouse.advance(7 * DAY);
    const deletion = await spent(rouse, () => round(rouse));
    expect(await rouse.messages("webhook:in")).toEqual([]);
    expect((await rouse.api("GET", "/api/events")).events).toEqual([]);
    const rows = (life.rowsWritten + deletion.rowsWritten) / 100;
    console.info(
      `a message: ${rows} rows written, ${life.rowsRead / 100} read, ${life.requests / 100} object requests`,
    );
    expect(rows).toBeLessThanOrEqual(16);
    expect(life.requests / 100).toBeLessThanOrEqual(5);
  });

  test("an idle tick writes nothing", async () => {
    const rouse = await startRouse({ webhooks: [hook()], cron: [{ id: "far", at: "2099-01-01", message: "hello" }] });
    await deliver(rouse, "m0");
    await rouse.ended("webhook:in");
    // The first visit to each session makes its tables.
    for (let quarter = 0; quarter < 4; quarter++) await round(rouse);
    const idle = await spent(rouse, () => round(rouse));
    expect(idle.rowsWritten).toBe(0);
    expect(idle.requests).toBeLessThanOrEqual(15 * 3);
  });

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
    expect(await perMessage(1000)).toBeLessThanOrEqual(1.2 * (await perMessage(100)));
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
    expect(alerts.texts).toEqual([expect.stringMatching(/"KV writes" is at about 700 of 1000/)]);
    expect((await rouse.api("GET", "/api/status")).quotas).toContainEqual({
      name: "KV writes",
      used: 820,
      limit: 1000,
      share: 0.82,
    });
  }, 120_000);
});
