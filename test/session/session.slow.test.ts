import { expect, test } from "vitest";
import { scriptedModel } from "../stand-ins/model.ts";
import { deliver, hook, numbered, receiver } from "../support/receiver.ts";
import { startRouse, until } from "../support/rouse.ts";

const MINUTE = 60_000;

test("a storm of 3,000 becomes a handful of turns, each event on record, while other messages pass", async () => {
  const model = await scriptedModel(["seen"]);
  const out = await receiver();
  const rouse = await startRouse({
    agents: [model.agent],
    channels: [out.channel],
    webhooks: [hook("in", { digest: "10m", sessionId: "main", messageTemplate: "{payload.text} {payload.pad}" })],
    alertTo: [],
  });
  const texts = numbered(3000);
  for (let start = 0; start < texts.length; start += 20) {
    await Promise.all(texts.slice(start, start + 20).map((text) => deliver(rouse, text, { pad: "x".repeat(300) })));
  }
  await rouse.send("passing by");
  await until(() => model.calls.length === 1);
  expect(model.calls[0].text).toContain("passing by");
  await rouse.advance(10 * MINUTE);
  await until(() => out.texts.length === 7);
  const messages = await rouse.ended("main", 3001);
  expect(messages.every(({ status }) => status === "done")).toBe(true);
  const asked = model.calls.slice(1).flatMap(({ text }) => text.match(/\bm\d+\b/g));
  expect(asked).toEqual(messages.slice(0, 3000).map(({ text }) => text.split(" ")[0]));
  await until(async () => (await rouse.api("GET", "/api/stats")).events["message:done"].times >= 3001);
}, 180_000);
