import { expect, test } from "vitest";
import { scriptedModel } from "../stand-ins/model.ts";
import { deliver, hook } from "../support/receiver.ts";
import { startRouse } from "../support/rouse.ts";
import { decide, requests, shop, startAsking } from "./support.ts";

test("an approved call whose right is gone does not run, and the model is told why", async () => {
  const { rouse, service, config } = await startAsking();
  await deliver(rouse, "order");
  const [request] = await requests(rouse);
  await rouse.restart({ config: { ...config, webhooks: [hook()] } });
  await decide(rouse, request);
  const [{ reply }] = await rouse.ended("webhook:in");
  expect([reply, service.writes]).toEqual([expect.stringContaining("has lost the tool"), []]);
});

test("a read that needs approval counts as a write, so the write behind it waits", async () => {
  const service = await shop();
  const model = await scriptedModel([[service.read, service.write("a")], "Done"]);
  const agents = [{ ...model.agent, skills: ["shop"], approve: ["shop_get"] }];
  const rouse = await startRouse({ agents, skills: [service.skill] });
  await rouse.send("Go");
  const [request] = await requests(rouse);
  expect([service.reads, service.writes]).toEqual([[], []]);
  await decide(rouse, request);
  await rouse.ended();
  expect([service.reads.length, service.writes]).toEqual([1, ["a"]]);
});
