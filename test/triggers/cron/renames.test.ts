import { expect, test } from "vitest";
import { add, remove } from "../../skills/support.ts";
import { scriptedModel } from "../../stand-ins/model.ts";
import { TELEGRAM_GROUP, TELEGRAM_OWNER, telegramRequest, telegramStandIn } from "../../stand-ins/telegram.ts";
import { receiver, status } from "../../support/receiver.ts";
import { startRouse } from "../../support/rouse.ts";

test("a job made in chat outlasts a rename of its agent and its channel", async () => {
  const [telegram, first] = [await telegramStandIn(), await receiver("first")];
  const model = await scriptedModel([[add("acts"), add("reminds", { reminder: true })], "Made", "Ran"]);
  const config = (agent, channel) => ({
    agents: [{ ...model.agent, id: agent, skills: ["cron"] }],
    channels: [first.channel, { ...telegram.channel, id: channel }],
  });
  const rouse = await startRouse(config("assistant", "phone"));
  const message = { message_id: 1, date: 1, chat: { id: TELEGRAM_GROUP }, from: { id: TELEGRAM_OWNER }, text: "Go" };
  await rouse.fetch("/channel/phone", telegramRequest({ message }));
  await rouse.ended();
  await rouse.restart({ config: config("butler", "mobile") });
  await rouse.api("POST", "/api/cron/acts/trigger");
  await rouse.ended("main", 2);
  await rouse.api("PATCH", "/api/cron/reminds", { message: "Tea" });
  await rouse.api("POST", "/api/cron/reminds/trigger");
  expect((await rouse.ended("main", 3)).map(({ agent }) => agent)).toEqual(["assistant", "butler", "relay"]);
  expect(telegram.posts.map(({ chat_id, shown }) => [Number(chat_id), shown])).toEqual(
    ["Made", "Ran", "Tea"].map((text) => [TELEGRAM_GROUP, text]),
  );
  const { triggers, problems } = await rouse.api("GET", "/api/status");
  expect([triggers.map(({ state }) => state), problems]).toEqual([["ok", "ok"], []]);
});

test("the first agent runs and removes a job that its fallback made", async () => {
  const spare = await scriptedModel([add("later"), "Made"]);
  const [down, up] = [await scriptedModel([() => status(503)]), await scriptedModel(["Ran", remove("later"), "Gone"])];
  const config = ({ agent }) => ({
    agents: [
      { ...agent, skills: ["cron"], fallback: "spare" },
      { ...spare.agent, id: "spare", skills: ["cron"] },
    ],
  });
  const rouse = await startRouse(config(down));
  await rouse.send("Go");
  await rouse.ended();
  await rouse.restart({ config: config(up) });
  await rouse.advance(3_600_000);
  await rouse.api("POST", "/api/cron/later/trigger");
  await rouse.ended("main", 2);
  await rouse.send("Cancel it");
  expect((await rouse.ended("main", 3)).map(({ reply }) => reply)).toEqual(["Made", "Ran", "Gone"]);
  expect((await rouse.api("GET", "/api/cron")).jobs).toEqual([]);
});
