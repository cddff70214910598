import { expect, test } from "vitest";
import { shop } from "../approvals/support.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { deliver, deliverAll, gate, hook, numbered } from "../support/receiver.ts";
import { startRouse, until } from "../support/rouse.ts";

const [MINUTE, HOUR] = [60_000, 3_600_000];
const now = "2031-01-01T07:00:00Z";
const problems = async (rouse) => (await rouse.api("GET", "/api/status")).problems;

test("eight turns of ten steps each pass a budget by at most one call each, and go on the next day", async () => {
  const service = await shop();
  const model = await scriptedModel(({ results }) => (results.length < 9 ? service.read : "done"));
  // A call costs 5 cents, and triggers may use four fifths of the budget.
  const agent = { ...model.agent, price: { input: 1000, output: 8000 }, budget: { usdPerDay: 3.75 } };
  const webhooks = [hook("in", { sessionId: "s:{payload.text}", skills: ["shop"] })];
  const rouse = await startRouse({ agents: [agent], skills: [service.skill], webhooks }, { now });
  await deliverAll(rouse, numbered(8));
  await until(async () => (await problems(rouse)).length > 0);
  await rouse.advance(MINUTE);
  expect(model.calls.length).toBeGreaterThanOrEqual(60);
  expect(model.calls.length).toBeLessThanOrEqual(60 + 8);
  await rouse.advance(17 * HOUR);
  for (const name of numbered(8)) expect(await rouse.ended(`s:${name}`)).toMatchObject([{ reply: "done" }]);
  expect(model.calls).toHaveLength(80);
});

test("the steps before a restart count once", async () => {
  const service = await shop(() => service.writes.length === 3 && new Promise(() => {}));
  const model = await scriptedModel([service.write("x")]);
  const agents = [{ ...model.agent, skills: ["shop"], budget: { tokensPerDay: 5 * 15 } }];
  const rouse = await startRouse({ agents, skills: [service.skill] }, { now });
  await rouse.send("Go");
  await until(() => service.writes.length === 3);
  await rouse.restart();
  await rouse.advance(MINUTE);
  await until(async () => (await problems(rouse))[0]?.cause.includes("75 of 75 tokens"));
  expect(model.calls).toHaveLength(5);
});

test("a model with no budget of its own stops at five million tokens a day", async () => {
  const usage = { prompt_tokens: 2_500_000, completion_tokens: 0 };
  const choices = [{ index: 0, message: { role: "assistant", content: "ok" }, finish_reason: "stop" }];
  const model = await scriptedModel(() => Response.json({ choices, usage }));
  const rouse = await startRouse({ agents: [model.agent] }, { now });
  for (const text of numbered(3)) await rouse.send(text);
  await until(async () => (await problems(rouse))[0]?.cause.includes("5000000 of 5000000 tokens"));
  expect(model.calls).toHaveLength(2);
});

test("after a pause a running turn starts no write and no call, and goes on at the resume", async () => {
  const first = gate();
  const service = await shop(() => first.opened);
  const model = await scriptedModel([numbered(3).map(service.write), "done"]);
  const rouse = await startRouse({ agents: [{ ...model.agent, skills: ["shop"] }], skills: [service.skill] });
  await rouse.send("Go");
  await until(() => service.writes.length === 1);
  await rouse.api("POST", "/api/pause");
  first.open();
  await rouse.advance(MINUTE);
  expect([service.writes, model.calls.length]).toEqual([["m0"], 1]);
  await rouse.api("POST", "/api/resume");
  expect(await rouse.ended()).toMatchObject([{ reply: "done" }]);
  expect([service.writes, model.calls.length]).toEqual([numbered(3), 2]);
});

test("a new session waits to hear of a pause, however slow the answer", async () => {
  const model = await scriptedModel(["ok"]);
  const rouse = await startRouse({ agents: [model.agent], webhooks: [hook()] });
  await rouse.api("POST", "/api/pause");
  await rouse.faults({ held: "receiveReport" });
  await deliver(rouse, "news");
  await new Promise((resolve) => setTimeout(resolve, 2500));
  await rouse.faults({});
  await rouse.advance(MINUTE);
  expect(model.calls).toEqual([]);
});
