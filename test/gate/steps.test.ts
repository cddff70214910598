import { expect, test } from "vitest";
import { MINUTE } from "../../src/lib/time.ts";
import { shop } from "../approvals/support.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { gate, numbered } from "../support/receiver.ts";
import { startRouse, until } from "../support/rouse.ts";
import { now, problems } from "./support.ts";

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
