import { expect, test } from "vitest";
import { HOUR, MINUTE } from "../../src/lib/time.ts";
import { shop } from "../approvals/support.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { deliver, deliverAll, hook, numbered } from "../support/receiver.ts";
import { startRouse, until } from "../support/rouse.ts";
import { now, problems } from "./support.ts";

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
