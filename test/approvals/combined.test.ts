import { expect, test } from "vitest";
import { scriptedModel } from "../stand-ins/model.ts";
import { deliver, gate, hook, pathOf, status } from "../support/receiver.ts";
import { startRouse, until } from "../support/rouse.ts";
import { decide, pathFor, requests, shop, startAsking } from "./support.ts";

const MINUTE = 60_000;
const states = async (rouse, session = "webhook:in") => (await rouse.messages(session)).map(({ status }) => status);

test("a job keeps the approve list of the turn that made it, though a fallback held that", async () => {
  const service = await shop();
  const first = await scriptedModel([() => status(503)]);
  const add = { tool: "cron_add", input: { id: "later", schedule: "@yearly", message: "Order it" } };
  const spare = await scriptedModel([add, "Added", service.write("a"), "Ordered"]);
  const skills = ["shop", "cron"];
  const rouse = await startRouse({
    agents: [
      { ...first.agent, skills, approve: ["shop_request"], fallback: "spare" },
      { ...spare.agent, id: "spare", skills },
    ],
    skills: [service.skill],
  });
  await rouse.send("Order it each year");
  await rouse.ended();
  await rouse.api("POST", "/api/cron/later/trigger");
  await requests(rouse);
  expect([await states(rouse, "main"), service.writes]).toEqual([["done", "asking"], []]);
});

test("an approved run of a job outlasts a failure, though a newer run came while it first ran", async () => {
  const [service, held] = [await shop(), gate()];
  const ask = () => held.opened.then(() => service.write("a"));
  const model = await scriptedModel([ask, "Nothing new", () => status(500), "Ordered"]);
  const rouse = await startRouse(
    {
      agents: [{ ...model.agent, skills: ["shop"], approve: ["shop_request"], timeout: "15m" }],
      skills: [service.skill],
      cron: [{ id: "order", schedule: "*/5 * * * *", message: "Order it", sessionId: "main" }],
    },
    { now: "2031-03-01T08:00:10Z" },
  );
  await rouse.tick();
  await rouse.advance(0);
  await rouse.advance(5 * MINUTE, { hanging: ["Session main"] });
  await until(() => model.calls.length === 1);
  await rouse.advance(5 * MINUTE, { hanging: ["Session main"] });
  held.open();
  await rouse.ended();
  await decide(rouse, (await requests(rouse))[0]);
  expect((await rouse.ended("main", 2))[0]).toMatchObject({ status: "done", reply: "Ordered" });
});

test("a retry does not hand a turn that has written to an agent that is no model", async () => {
  const service = await shop();
  const model = await scriptedModel([service.write("a"), () => status(400), "Ordered"]);
  const config = { agents: [{ ...model.agent, skills: ["shop"] }], skills: [service.skill] };
  const rouse = await startRouse(config);
  await rouse.send("Order it");
  const [dead] = await rouse.ended();
  await rouse.restart({ config: { ...config, sessions: [{ id: "main", agent: "relay" }] } });
  await rouse.api("POST", `${pathOf(dead)}/retry`);
  expect(await rouse.ended()).toMatchObject([{ agent: "assistant", reply: "Ordered" }]);
});

test.each([
  ["its first message", (rouse, [first]) => rouse.api("POST", `${pathOf(first)}/retry`)],
  ["another of its messages", (rouse, [, second]) => rouse.api("POST", `${pathOf(second)}/retry`)],
  ["all dead messages", (rouse) => rouse.api("POST", "/api/messages/retry", { status: "dead" })],
])("a digest that died after a write goes on as one, by a retry of %s", async (_, retry) => {
  const service = await shop();
  let isRefusing = true;
  const model = await scriptedModel(({ results }) =>
    results.length === 0 ? service.write("a") : isRefusing ? status(400) : "Ordered",
  );
  const webhooks = [hook("in", { skills: ["shop"], digest: "1m" })];
  const rouse = await startRouse({ agents: [model.agent], skills: [service.skill], webhooks });
  for (const text of ["one", "two"]) await deliver(rouse, text);
  await rouse.advance(2 * MINUTE);
  isRefusing = false;
  await retry(rouse, await rouse.ended("webhook:in", 2));
  await rouse.advance(0);
  expect([await states(rouse), service.writes]).toEqual([["done", "done"], ["a"]]);
  expect((await rouse.api("GET", "/api/status")).problems).toEqual([]);
});

test("a digest that was skipped while it asked asks again as one", async () => {
  const { rouse } = await startAsking({}, { digest: "1m" });
  for (const text of ["one", "two"]) await deliver(rouse, text);
  await rouse.advance(2 * MINUTE);
  const path = pathFor((await requests(rouse))[0]);
  await rouse.api("POST", `${path}/skip`);
  await rouse.api("POST", `${path}/retry`);
  await rouse.advance(0);
  expect(await states(rouse)).toEqual(["asking", "asking"]);
  await decide(rouse, (await requests(rouse))[0]);
  await rouse.advance(0);
  expect(await states(rouse)).toEqual(["done", "done"]);
});

test("a decided request is forgotten after retentionDays, with no other to follow it", async () => {
  const { rouse } = await startAsking({ retentionDays: 4 });
  await rouse.send("order");
  const [request] = await requests(rouse);
  await decide(rouse, request);
  const show = () => rouse.api("GET", `/api/approvals/${request.id}`);
  await rouse.advance(0);
  await rouse.advance(95 * 60 * MINUTE);
  expect(await show()).toMatchObject({ decision: { outcome: "approved" } });
  await rouse.advance(2 * 60 * MINUTE);
  await expect(show()).rejects.toThrow(/404/);
});

test("an approved call waits for a pause, and a skip meanwhile takes the approval back", async () => {
  const service = await shop();
  const model = await scriptedModel([service.write("a"), "Ordered"]);
  const agent = { ...model.agent, skills: ["shop"], approve: ["shop_request"] };
  const rouse = await startRouse({ agents: [agent], skills: [service.skill] });
  await rouse.send("Order it");
  const [request] = await requests(rouse);
  await rouse.api("POST", "/api/pause");
  await decide(rouse, request);
  await rouse.advance(0);
  expect(await states(rouse, "main")).toEqual(["queued"]);
  await rouse.api("POST", `${pathFor(request)}/skip`);
  await rouse.api("POST", "/api/resume");
  await rouse.api("POST", `${pathFor(request)}/retry`);
  await rouse.advance(0);
  expect([await states(rouse, "main"), service.writes]).toEqual([["asking"], []]);
});
