import { expect, test } from "vitest";
import { scriptedModel } from "../stand-ins/model.ts";
import { gate, pathOf } from "../support/receiver.ts";
import { startRouse, until } from "../support/rouse.ts";
import { results, shop, withShop } from "./support.ts";

test.each([
  ["a restart", {}, (rouse) => rouse.restart()],
  ["the time-out", { timeout: "2s" }, () => {}],
])("a write that %s cuts off is not run again, and the model is told", async (_, more, interrupt) => {
  const service = await shop((body) => (body === "slow" ? gate().opened : undefined));
  const model = await scriptedModel([[service.write("slow"), service.write("next")], results]);
  const rouse = await startRouse(withShop(service, { ...model.agent, ...more }));
  await rouse.send("Order it");
  await until(() => service.writes.length === 1);
  await interrupt(rouse);
  expect((await rouse.ended())[0].reply).toMatch(/outcome is unknown.* \| .*wrote next/s);
  expect([service.writes, model.calls.length]).toEqual([["slow", "next"], 2]);
});

test.each([
  ["outlasts its attempt is waited for", false],
  ["a restart cuts off is left to the owner", true],
])("a write of one's own agent that %s", async (_, restarts) => {
  const held = gate();
  const service = await shop(() => held.opened);
  const agents = [{ id: "careful", type: "custom", timeout: restarts ? "1m" : "1s" }];
  const rouse = await startRouse({ agents }, { entry: "test/support/own-agents.ts" });
  await rouse.send(service.read.input.url);
  await until(() => service.writes.length === 1);
  if (restarts) await rouse.restart();
  else await until(async () => (await rouse.messages())[0].attempts.length === 2);
  held.open();
  const [message] = await rouse.ended();
  expect([message.status, service.writes.length]).toEqual([restarts ? "dead" : "done", 1]);
  if (!restarts) return;
  expect(message.error).toContain("may have been made");
  await rouse.api("POST", `${pathOf(message)}/retry`);
  expect([(await rouse.ended())[0].status, service.writes.length]).toEqual(["done", 2]);
});
