import { expect, test } from "vitest";
import { requests, startAsking } from "../approvals/support.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { deliver, gate, hook, numbered, pathOf, receiver, status } from "../support/receiver.ts";
import { startRouse, until } from "../support/rouse.ts";

const [MINUTE, DAY] = [60_000, 86_400_000];
const problems = async (rouse) => (await rouse.api("GET", "/api/status")).problems;
const causeIs = (rouse, pattern) => until(async () => (await problems(rouse)).some(({ cause }) => pattern.test(cause)));
const days = async (rouse) =>
  Object.fromEntries(
    (await rouse.api("GET", "/api/stats")).days
      .map(({ day, dead, skipped, done }) => [day, [dead, skipped, done]])
      .filter(([, counts]) => counts.some((count) => count !== 0)),
  );

test("a problem shows its latest cause, and is still one problem", async () => {
  let code = 502;
  const out = await receiver("out", () => status(code));
  const rouse = await startRouse({ channels: [out.channel], webhooks: [hook()] });
  await deliver(rouse, "news");
  await causeIs(rouse, /502/);
  code = 503;
  await rouse.advance(5 * MINUTE);
  await causeIs(rouse, /503/);
  expect((await rouse.api("GET", "/api/events?name=problem:opened")).events).toHaveLength(1);
});

test("a budget stops saying that the owner's share is left once that is spent too", async () => {
  const model = await scriptedModel(["ok"]);
  const agents = [{ ...model.agent, budget: { turnsPerDay: 5 } }];
  const rouse = await startRouse({ agents, webhooks: [hook()] }, { now: "2031-01-01T07:00:00Z" });
  for (const text of numbered(5)) await deliver(rouse, text);
  await causeIs(rouse, /4 of 5 turns; the rest is kept/);
  await rouse.send("hello");
  await causeIs(rouse, /\(5 of 5 turns\)/);
});

test("a message counts on the day it arrived, through a dismissal, a retry and a change of time zone", async () => {
  let isBroken = true;
  const out = await receiver("out", () => isBroken && status(400));
  const config = { alertTo: [], channels: [out.channel], webhooks: [hook()] };
  const rouse = await startRouse(config, { now: "2031-01-01T22:00:00Z" });
  for (const text of numbered(3)) await deliver(rouse, text);
  const [first] = await rouse.ended("webhook:in", 3);
  await rouse.advance(DAY);
  await rouse.restart({ config: { ...config, timezone: "Asia/Tokyo" } });
  isBroken = false;
  await rouse.api("POST", `/api/sessions/webhook:in/messages/${first.id}/skip`);
  await rouse.api("POST", "/api/messages/retry", { status: "dead" });
  await until(() => out.texts.length === 2);
  await rouse.advance(0);
  expect(await days(rouse)).toEqual({ "2031-01-01": [0, 1, 2] });
});

test("what a turn has spent counts while it waits for approval, and it stays one turn", async () => {
  const { rouse } = await startAsking();
  const usage = async () => (await rouse.api("GET", "/api/usage")).usage;
  await deliver(rouse, "order");
  const [request] = await requests(rouse);
  await rouse.advance(0);
  expect(await usage()).toMatchObject([{ key: "webhook:in", turns: 1, tokens: 15 }]);
  await rouse.api("POST", `/api/approvals/${request.id}`, { approve: true });
  await rouse.ended("webhook:in");
  await rouse.advance(0);
  expect(await usage()).toMatchObject([{ turns: 1, unpricedTurns: 1, tokens: 30 }]);
});

test("lists and search are newest first across sessions, and a session's name is searched", async () => {
  const rouse = await startRouse({ webhooks: [hook("in", { sessionId: "pr:{payload.pr}" })] });
  await rouse.api("POST", "/api/pause");
  for (const [index, pr] of [3125, 7, 3125, 7].entries()) await deliver(rouse, `change ${index}`, { pr });
  const texts = async (query) =>
    (await rouse.api("GET", `/api/messages?${query}`)).messages.map(({ text }) => text.at(-1)).join("");
  expect([await texts("status=queued"), await texts("q=change"), await texts("q=3125")]).toEqual([
    "3210",
    "3210",
    "20",
  ]);
});

test("a new session is listed although the bus was down and its alarm was lost as its first message came", async () => {
  const rouse = await startRouse({ webhooks: [hook("in", { sessionId: "pr:{payload.pr}" })] });
  await rouse.faults({ storage: "EventBus main", alarms: "lost" });
  expect(await deliver(rouse, "news", { pr: 1 })).toMatchObject({ code: 200 });
  await rouse.faults({});
  await rouse.restart();
  await rouse.advance(10 * MINUTE);
  await rouse.tick();
  await until(async () => (await rouse.api("GET", "/api/messages?brief=true&status=done")).messages.length === 1);
});

test("a store of approvals that is down is a problem until it is back", async () => {
  const { rouse } = await startAsking();
  await rouse.faults({ storage: "Budget desk:main" });
  await deliver(rouse, "order");
  await until(async () => (await problems(rouse))[0]?.subject === "storage:(approvals)");
  await rouse.faults({});
  await rouse.advance(5 * MINUTE);
  await requests(rouse);
  await until(async () => (await problems(rouse)).length === 0);
});

test("waiting messages fill a list that has no others", async () => {
  const rouse = await startRouse({ webhooks: [hook()] });
  await rouse.api("POST", "/api/pause");
  for (const text of numbered(8)) await deliver(rouse, text);
  const lengthOf = async (limit) => (await rouse.api("GET", `/api/messages?limit=${limit}`)).messages.length;
  expect([await lengthOf(1), await lengthOf(10)]).toEqual([1, 8]);
});

test("a briefing that is skipped while it is being sent, and arrives, is not repeated", async () => {
  const held = gate();
  const [model, out] = [await scriptedModel(["summary"]), await receiver("out", () => held.opened)];
  const rouse = await startRouse({
    agents: [model.agent],
    channels: [out.channel],
    webhooks: [hook("in", { agent: "relay", replyTo: [] })],
    cron: [{ id: "brief", at: "2099-01-01", message: "Sum up.", include: ["webhook:*"] }],
  });
  const briefOn = async (text) => {
    await deliver(rouse, text);
    await until(async () => (await rouse.api("GET", `/api/messages?status=done&q=${text}`)).messages.length > 0);
    await rouse.api("POST", "/api/cron/brief/trigger");
  };
  await briefOn("earlier");
  await until(() => out.posts.length === 1);
  await rouse.api("POST", `${pathOf((await rouse.messages("cron:brief"))[0])}/skip`);
  await until(async () => (await rouse.api("GET", "/api/messages?status=skipped")).messages.length > 0);
  held.open();
  await rouse.advance(1000);
  await briefOn("later");
  await until(() => model.calls.length === 2);
  expect(model.calls[1].text.match(/earlier|later/g)).toEqual(["later"]);
});
