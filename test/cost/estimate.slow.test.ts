import { describe, expect, test } from "vitest";
import { startMailbox } from "../stand-ins/google-mailbox.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { post, rss } from "../stand-ins/site.ts";
import { deliver, deliverAll, gate, hook, numbered, receiver, status } from "../support/receiver.ts";
import { runtime, startRouse, until } from "../support/rouse.ts";
import { listen } from "../support/server.ts";
import { watching } from "../triggers/watch/support.ts";

const MINUTE = 60_000;
const DAY = 86_400_000;
const MIDNIGHT = { now: "2030-01-01T00:00:00Z" };
const COUNTS = { "Object requests": "requests", "Rows written": "rowsWritten", "Rows read": "rowsRead" };

async function estimates(rouse) {
  const { quotas } = await rouse.api("GET", "/api/status");
  return Object.fromEntries(quotas.map(({ name, used }) => [name, used]));
}

/** Each estimate is at or above what the harness has counted since `before`, and under `most` times it. */
async function expectTrue(label, rouse, before = { counted: {}, estimated: {} }, most = 2) {
  await rouse.advance(0);
  const counted = await rouse.usage();
  const estimated = await estimates(rouse);
  const ratios = Object.entries(COUNTS).map(([name, count]) => {
    const [estimate, truth] = [
      estimated[name] - (before.estimated[name] ?? 0),
      counted[count] - (before.counted[count] ?? 0),
    ];
    return [name, estimate === truth ? 1 : estimate / truth];
  });
  console.info(label, ratios.map(([name, ratio]) => `${name} ${ratio.toFixed(2)}`).join(", "));
  for (const [name, ratio] of ratios) {
    expect(ratio, name).toBeGreaterThanOrEqual(1);
    expect(ratio, name).toBeLessThan(most);
  }
}

async function pass(rouse, minutes) {
  for (let minute = 0; minute < minutes; minute++) {
    await rouse.advance(MINUTE);
    await rouse.tick();
  }
}

async function start(answer, more = {}) {
  const [model, out] = [await scriptedModel(answer), await receiver()];
  const config = {
    agents: [{ ...model.agent, timeout: "10m" }],
    channels: [out.channel],
    webhooks: [hook("in", more)],
  };
  return { rouse: await startRouse(config, MIDNIGHT), model, out };
}

// Only workerd reports the rows that Cloudflare bills.
describe.runIf(runtime === "workerd")("the estimate of the quotas", () => {
  test("holds for a busy day with the dashboard open, and over a restart", async () => {
    const { rouse, out } = await start(() => "ok");
    for (const text of numbered(10)) await deliver(rouse, text).then(() => rouse.advance(0));
    await rouse.restart({});
    const before = { estimated: await estimates(rouse), counted: await rouse.usage() };
    expect(before.estimated["KV writes"]).toBe(10);
    for (const text of numbered(10, "single")) await deliver(rouse, text).then(() => rouse.advance(0));
    await deliverAll(rouse, numbered(20, "burst"));
    await until(() => out.texts.length === 40);
    for (let refresh = 0; refresh < 40; refresh++) {
      await Promise.all(["status", "stats", "messages?limit=8"].map((path) => rouse.api("GET", `/api/${path}`)));
    }
    await expectTrue("a busy day:", rouse, before);
  });

  test("holds for an outage", async () => {
    const { rouse, model } = await start(() => status(503), { sessionId: "s:{payload.text}" });
    await deliverAll(rouse, numbered(3));
    await pass(rouse, 30);
    expect(model.calls.length).toBeGreaterThan(8);
    await expectTrue("an outage:", rouse);
  });

  test("holds for many new sessions", async () => {
    const { rouse, out } = await start(() => "ok", { sessionId: "s:{payload.text}" });
    await deliverAll(rouse, numbered(100));
    await until(() => out.texts.length === 100);
    await expectTrue("new sessions:", rouse);
  });

  test("holds while many sessions are idle", async () => {
    const { rouse, out } = await start(() => "ok", { sessionId: "s:{payload.text}" });
    await deliverAll(rouse, numbered(70));
    await until(() => out.texts.length === 70);
    // The tick collects the last counts of each session as it goes round.
    await pass(rouse, 20);
    const before = { estimated: await estimates(rouse), counted: await rouse.usage() };
    await pass(rouse, 20);
    await expectTrue("70 idle sessions:", rouse, before);
  });

  test("holds for 50 watches", async () => {
    const ids = numbered(50, "w");
    const { rouse, site } = await watching(Object.fromEntries(ids.map((id) => [id, { type: "feed" }])), {}, MIDNIGHT);
    for (const id of ids) site.pages[id] = rss([post(0)]);
    await pass(rouse, 1);
    await rouse.advance(0);
    const before = { estimated: await estimates(rouse), counted: await rouse.usage() };
    await pass(rouse, 30);
    await expectTrue("50 watches:", rouse, before);
  });

  test("holds for a mailbox", async () => {
    const { rouse, google, poll, woken } = await startMailbox();
    await poll(DAY - ((await rouse.now()) % DAY));
    const before = { estimated: await estimates(rouse), counted: await rouse.usage() };
    for (let minute = 0; minute < 20; minute++) {
      if (minute % 4 === 0) google.receive({});
      await poll();
    }
    expect(await woken()).toHaveLength(5);
    // A poll that finds mail is both counted and reckoned.
    await expectTrue("a mailbox:", rouse, before, 2);
  });

  test("counts the time that a slow model keeps a session awake", async () => {
    const held = gate();
    const { rouse, model, out } = await start(() => held.opened.then(() => "ok"));
    await deliver(rouse, "slow");
    await until(async () => model.calls.length === 1 && (await rouse.messages("webhook:in"))[0].status === "running");
    await rouse.advance(8 * MINUTE, { hanging: ["Session webhook:in"] });
    held.open();
    await until(() => out.texts.length === 1);
    await rouse.advance(0);
    const gbSeconds = ((await rouse.usage()).awakeMs / 1000) * 0.128;
    const estimate = (await estimates(rouse))["Time awake (GB-s)"];
    expect(gbSeconds).toBeGreaterThan(60);
    expect(estimate).toBeGreaterThanOrEqual(gbSeconds);
    expect(estimate).toBeLessThan(1.5 * gbSeconds);
  });

  test("counts the time that a slow site keeps a watch awake", async () => {
    const held = gate();
    let isAsked = false;
    const site = await listen(async () => {
      isAsked = true;
      await held.opened;
      return new Response(rss([post(0)]));
    });
    const rouse = await startRouse({ watches: [{ id: "slow", type: "feed", url: site.url }] }, MIDNIGHT);
    await rouse.tick();
    await until(() => isAsked);
    await rouse.advance(25_000, { hanging: ["Mailbox poller:watch:slow"] });
    held.open();
    await rouse.advance(0);
    expect((await estimates(rouse))["Time awake (GB-s)"]).toBeGreaterThan(25 * 0.128);
  });
});
