import { expect, test } from "vitest";
import { startGoogle } from "../stand-ins/google.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { TELEGRAM_GROUP, TELEGRAM_OWNER, telegramRequest, telegramStandIn } from "../stand-ins/telegram.ts";
import { deliver, hook } from "../support/receiver.ts";
import { startRouse, until } from "../support/rouse.ts";

const job = { id: "later", schedule: "0 8 1 1 *", message: "Read the mail." };

const update = (message_id, fields) =>
  telegramRequest({
    message: {
      message_id,
      date: 1,
      chat: { id: TELEGRAM_OWNER },
      from: { id: TELEGRAM_OWNER },
      text: "hello",
      ...fields,
    },
  });

test("a job that a mail's turn made keeps that turn's skills and account, also once the owner has moved and trusted it", async () => {
  const [work, home] = [await startGoogle(), await startGoogle()];
  const model = await scriptedModel([
    { tool: "cron_add", input: job },
    "Added.",
    { tool: "cron_change", input: { id: job.id, schedule: "0 9 1 1 *" } },
    "Changed.",
    { tool: "gmail_search", input: { query: "in:inbox", account: "home" } },
    "Ran.",
  ]);
  const rouse = await startRouse({
    agents: [{ ...model.agent, skills: ["cron", "gmail", "web"] }],
    skills: [{ id: "web", type: "fetch", hosts: ["example.com"] }],
    gmail: [home.entry({ id: "home", enabled: false }), work.entry({ id: "work", skills: ["cron", "gmail"] })],
  });
  await rouse.tick();
  work.receive();
  await rouse.tick();
  await rouse.ended("gmail:work");
  await rouse.send("An hour later, please");
  await rouse.ended();
  expect((await rouse.api("GET", "/api/cron")).jobs).toMatchObject([{ reminder: true, isFenced: true }]);
  await rouse.api("PATCH", "/api/cron/later", { reminder: false });
  await rouse.api("POST", "/api/cron/later/trigger");
  const [, run] = await rouse.ended("gmail:work", 2);
  expect(run.toolCalls).toMatchObject([{ error: expect.stringContaining("account") }]);
  expect(home.count("list")).toBe(0);
  expect(model.calls.at(-1).tools).not.toContain("web_get");
});

test("text that the owner forwards gets no skills", async () => {
  const [telegram, model] = [await telegramStandIn(), await scriptedModel(["ok"])];
  const rouse = await startRouse({ agents: [{ ...model.agent, skills: ["cron"] }], channels: [telegram.channel] });
  await rouse.fetch("/channel/phone", update(1, { forward_origin: { type: "hidden_user" } }));
  await rouse.fetch("/channel/phone", update(2));
  await rouse.ended("main", 2);
  expect(model.calls.map(({ tools }) => tools.length > 0)).toEqual([false, true]);
});

test("the owner's turn sees the recent posts of the chat that it answers, and no others", async () => {
  const [telegram, model] = [await telegramStandIn(), await scriptedModel(["ok"])];
  const rouse = await startRouse({
    agents: [model.agent],
    channels: [telegram.channel],
    webhooks: [hook("in", { agent: "relay" }), hook("unsent", { agent: "relay", replyTo: [] })],
  });
  await deliver(rouse, "a private post", { id: "1" });
  await deliver(rouse, "never sent", { to: "unsent", id: "2" });
  await until(async () => (await rouse.api("GET", "/api/events")).events.length === 2);
  await rouse.send("from the command line", "side");
  await rouse.ended("side");
  await rouse.fetch("/channel/phone", update(1, { chat: { id: TELEGRAM_GROUP } }));
  await rouse.fetch("/channel/phone", update(2));
  await rouse.ended("main", 2);
  expect(model.calls.map(({ text }) => text.match(/a private post|never sent/g))).toEqual([
    null,
    null,
    ["a private post"],
  ]);
});
