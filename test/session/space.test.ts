import { expect, test } from "vitest";
import { scriptedModel } from "../stand-ins/model.ts";
import { deliver, gate, hook, numbered, pathOf, receiver } from "../support/receiver.ts";
import { startRouse, until } from "../support/rouse.ts";

const IN = "webhook:in";
const DAY = 86_400_000;
const room = { [`Session ${IN}`]: 2_000_000 };
const bulk = "x".repeat(50_000);
const problemsOf = async (rouse) => (await rouse.api("GET", "/api/status")).problems;

async function start(more = {}, env = {}) {
  const alerts = await receiver();
  const config = { channels: [alerts.channel], webhooks: [hook("in", { replyTo: [] })], ...more };
  const rouse = await startRouse(config, { env });
  await rouse.faults({ room });
  return { rouse, alerts };
}

test("a session that nears its size drops its oldest payloads, and tells the owner once", async () => {
  const { rouse, alerts } = await start();
  for (const text of numbered(20)) {
    expect((await deliver(rouse, text, { bulk, more: bulk + bulk })).code).toBe(200);
    await rouse.advance(0);
  }
  const messages = await rouse.ended(IN, 20);
  expect(messages.map(({ reply }) => reply)).toEqual(numbered(20));
  expect(messages[0].raw).toEqual({ triggerType: "webhook", webhookId: "in", payloadOmitted: true });
  expect((await rouse.api("GET", pathOf(messages[19]))).raw.payload.bulk).toBe(bulk);
  const { arrivals } = await rouse.api("GET", "/api/arrivals");
  await expect(rouse.api("POST", `/api/arrivals/${arrivals.at(-1).id}/replay`)).rejects.toThrow(/409.*payload/);
  expect(alerts.texts).toEqual([
    expect.stringMatching(/storage for "webhook:in" is nearly full.*80% of the 1 GB.*dashboard/s),
  ]);

  await rouse.advance(8 * DAY);
  for (let minute = 0; minute < 15; minute++) await rouse.tick().then(() => rouse.advance(60_000));
  expect(await problemsOf(rouse)).toEqual([]);
});

test("a full session refuses what is new, and finishes what it has accepted even if the replies outgrow it", async () => {
  const held = gate();
  const model = await scriptedModel(() => held.opened.then(() => "y".repeat(80_000)));
  const { rouse, alerts } = await start({ agents: [model.agent] });
  const answers = [];
  for (const text of numbered(40)) answers.push(await deliver(rouse, text, { bulk }));
  const accepted = answers.filter(({ code }) => code === 200).length;
  expect(accepted).toBeGreaterThan(30);
  expect(answers.at(-1)).toMatchObject({ code: 503, error: { code: "storage_full" } });
  await rouse.faults({ room, kv: "stale" });
  expect(await deliver(rouse, "m0")).toMatchObject({ status: "duplicate" });
  await until(() => alerts.texts.some((text) => text.includes('storage for "webhook:in" is full')));

  held.open();
  await until(async () => (await rouse.api("GET", "/api/stats")).triggers[IN]?.done === accepted);
  expect(model.calls).toHaveLength(accepted);
});

test("a full log refuses emitted events, and still follows messages", async () => {
  const { rouse, alerts } = await start();
  await rouse.faults({ room: { "EventBus main": 2_000_000 } });
  const emit = () => rouse.api("POST", "/api/events", { name: "bulk", data: { bulk } });
  await expect(Promise.all(numbered(40).map(emit))).rejects.toThrow(/503.*storage_full/);
  await rouse.tick();
  await until(() => alerts.texts.some((text) => text.includes("the log of events has used 80%")));
  await deliver(rouse, "hello");
  await until(async () => (await rouse.api("GET", "/api/stats")).triggers[IN]?.done === 1);
});

test("the plan written as Free has its limit too", async () => {
  const { rouse } = await start({ agents: [(await scriptedModel(() => gate().opened)).agent] }, { ROUSE_PLAN: "Free" });
  await rouse.faults({ room: { [`Session ${IN}`]: 1_000_000 } });
  const answers = [];
  for (const text of numbered(20)) answers.push(await deliver(rouse, text, { bulk }));
  expect(answers.at(-1)).toMatchObject({ code: 503, error: { code: "storage_full" } });
});

test.each(["paid", "local"])("on the plan %s, nine tenths of a gigabyte are no problem", async (ROUSE_PLAN) => {
  const { rouse } = await start({}, { ROUSE_PLAN });
  await rouse.faults({ room: { [`Session ${IN}`]: 1_050_000 } });
  await deliver(rouse, "large", { bulk: "x".repeat(900_000) });
  expect((await deliver(rouse, "next")).code).toBe(200);
  await rouse.ended(IN, 2);
  expect(await problemsOf(rouse)).toEqual([]);
});
