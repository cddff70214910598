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
  await rouse.advance(0);
  const { decision } = await rouse.api("GET", `/api/approvals/${request.id}`);
  expect(decision).toMatchObject({ outcome: "withdrawn", reason: "the agent no longer has this tool" });
});

test("a turn that has lost its tool leaves no request open behind it", async () => {
  const service = await shop();
  const model = await scriptedModel([[service.write("a"), service.write("b")], "Done"]);
  const agents = [{ ...model.agent, skills: ["shop"], approve: ["shop_request"] }];
  const config = { agents, skills: [service.skill], webhooks: [hook("in", { skills: ["shop"] })] };
  const rouse = await startRouse(config);
  await deliver(rouse, "order");
  const [first, second] = await requests(rouse, 2);
  await rouse.restart({ config: { ...config, webhooks: [hook()] } });
  await decide(rouse, first);
  await rouse.advance(1000);
  expect(await rouse.messages("webhook:in")).toMatchObject([{ status: "asking" }]);
  await decide(rouse, second);
  expect([await rouse.ended("webhook:in"), service.writes]).toMatchObject([[{ reply: "Done" }], []]);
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
