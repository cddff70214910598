import { expect, test } from "vitest";
import { scriptedModel } from "../stand-ins/model.ts";
import { TELEGRAM_OWNER, telegramMessage, telegramStandIn } from "../stand-ins/telegram.ts";
import { deliver, hook, numbered, status } from "../support/receiver.ts";
import { startRouse, until } from "../support/rouse.ts";

const [MINUTE, HOUR] = [60_000, 3_600_000];
const now = "2031-01-01T07:00:00Z";
const problems = async (rouse) => (await rouse.api("GET", "/api/status")).problems;
const states = async (rouse, session) => (await rouse.messages(session)).map(({ status }) => status);

test("a chat that cannot be reached blocks no other chat of its channel, and stays a problem", async () => {
  const telegram = await telegramStandIn();
  const rouse = await startRouse({ channels: [telegram.channel] });
  await rouse.fetch("/channel/phone", telegramMessage({ text: "in a group", chat: { id: -100999 } }));
  await until(async () => (await problems(rouse)).length > 0);
  await rouse.fetch("/channel/phone", telegramMessage({ text: "in private" }));
  await until(() =>
    telegram.posts.some(({ shown, chat_id }) => shown === "in private" && chat_id === `${TELEGRAM_OWNER}`),
  );
  await rouse.advance(0);
  expect(await states(rouse)).toEqual(["replying", "done"]);
  expect(await problems(rouse)).toMatchObject([{ subject: "channel:phone", waiting: 1 }]);
});

test("the owner goes ahead of an event that is out of budget, which still runs at midnight", async () => {
  const model = await scriptedModel(["ok"]);
  const agents = [{ ...model.agent, budget: { turnsPerDay: 5 } }];
  const rouse = await startRouse({ agents, webhooks: [hook("in", { sessionId: "main" })] }, { now });
  for (const text of numbered(5)) await deliver(rouse, text);
  await until(async () => (await problems(rouse)).length > 0);
  await rouse.send("What is going on?");
  await rouse.ended("main", 5);
  await rouse.advance(0);
  expect((await states(rouse)).slice(4)).toEqual(["queued", "done"]);
  expect(await problems(rouse)).toMatchObject([{ kind: "budget" }]);
  await rouse.advance(17 * HOUR);
  await rouse.ended("main", 6);
});

test("a message that keeps failing while its agent works for others uses up its attempts", async () => {
  const model = await scriptedModel(({ text }) => (text.includes("poison") ? status(502) : "ok"));
  const rouse = await startRouse({ agents: [model.agent], webhooks: [hook()] });
  for (const text of ["poison", "behind"]) await deliver(rouse, text);
  for (let round = 1; round <= 6; round++) {
    await rouse.send("hello");
    await rouse.ended("main", round);
    await rouse.advance(5 * MINUTE);
  }
  expect(await rouse.ended("webhook:in", 2)).toMatchObject([{ status: "dead" }, { status: "done" }]);
});

test("the relay is a fallback for an outside trigger, and never for the owner or a job", async () => {
  let isBusy = true;
  const model = await scriptedModel(() => (isBusy ? status(429) : "ok"));
  const rouse = await startRouse({
    agents: [{ ...model.agent, fallback: "relay" }],
    webhooks: [hook()],
    cron: [{ id: "job", schedule: "0 0 1 1 *", message: "Sum up" }],
  });
  await Promise.all([rouse.send("hello"), deliver(rouse, "news"), rouse.api("POST", "/api/cron/job/trigger")]);
  expect(await rouse.ended("webhook:in")).toMatchObject([{ agent: "relay", reply: "news" }]);
  await rouse.advance(MINUTE);
  isBusy = false;
  for (let tries = 0; tries < 2; tries++) await rouse.advance(5 * MINUTE);
  for (const session of ["main", "cron:job"]) expect(await rouse.ended(session)).toMatchObject([{ reply: "ok" }]);
});

test("the problem of an agent that the config lacks ends with the last message for it", async () => {
  const model = await scriptedModel(["ok"]);
  const rouse = await startRouse({ agents: [model.agent], webhooks: [hook("in", { agent: "assistant" })] });
  await rouse.api("POST", "/api/pause");
  await deliver(rouse, "news");
  await rouse.advance(0);
  await rouse.restart({ config: { agents: [{ ...model.agent, id: "renamed" }] } });
  await rouse.api("POST", "/api/resume");
  await until(async () => (await problems(rouse)).some(({ cause }) => cause.includes("unknown agent")));
  await rouse.cli(["messages", "skip", "--status", "queued"]);
  await until(async () => (await problems(rouse)).length === 0);
});
