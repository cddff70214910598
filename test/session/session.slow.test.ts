import { describe, expect, test } from "vitest";
import { MINUTE } from "../../src/lib/time.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { deliver, gate, hook, numbered, receiver } from "../support/receiver.ts";
import { startRouse, until } from "../support/rouse.ts";
import { IN, word } from "./support.ts";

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

describe("turns", () => {
  test("never overlap in a session, keep their order, and run side by side across sessions", async () => {
    const both = gate();
    const busy = { a: 0, b: 0 };
    const seen = { a: [], b: [] };
    let overlapped = false;
    const model = await scriptedModel(async ({ text }) => {
      const [, session, index] = /([ab])#(\d+)\s*$/.exec(text);
      overlapped ||= ++busy[session] > 1;
      seen[session].push(Number(index));
      if (busy.a && busy.b) both.open();
      await both.opened;
      busy[session]--;
      return "ok";
    });
    const rouse = await startRouse({ agents: [model.agent] });
    const order = [...Array(60).keys()];
    for (const index of order)
      await Promise.all(["a", "b"].map((session) => rouse.send(`${session}#${index}`, session)));
    await Promise.all([rouse.ended("a", 60), rouse.ended("b", 60)]);
    expect(overlapped).toBe(false);
    expect(seen).toEqual({ a: order, b: order });
  });
});

test("a list of large messages comes in pages that an object can answer", async () => {
  const rouse = await startRouse({});
  for (let sent = 0; sent < 60; sent++) await rouse.send("字".repeat(100_000));
  expect((await rouse.ended("main", 60)).map(({ reply }) => reply.length)).toEqual(Array(60).fill(100_000));
  expect((await rouse.api("GET", "/api/messages?status=done&limit=200")).messages[0].reply).toHaveLength(10_000);
});

describe("failures", () => {
  test("a send that hangs holds up no turn, also past one alarm's allowance of requests", async () => {
    const hang = gate();
    const model = await scriptedModel(word);
    const out = await receiver("out", () => hang.opened);
    const rouse = await startRouse({ agents: [model.agent], channels: [out.channel], webhooks: [hook()] });
    for (const text of numbered(70)) await deliver(rouse, text);
    await until(() => model.calls.length === 70);
    expect(out.posts).toHaveLength(1);
    hang.open();
    await rouse.ended(IN, 70);
    expect(out.texts).toEqual(numbered(70));
  });

  test("an unset secret makes messages wait, and they go on at the first tick after it is set", async () => {
    const out = await receiver();
    const spare = await receiver("spare");
    const channels = [{ ...out.channel, url: "${OUT_URL}" }, spare.channel];
    const rouse = await startRouse({ alertTo: [], channels, webhooks: [hook()] });
    await rouse.tick();
    await deliver(rouse, "m0");
    await until(async () => {
      await rouse.advance(5 * MINUTE);
      return (await rouse.messages(IN))[0].attempts.length > 10;
    });
    expect((await rouse.messages(IN))[0].error).toContain("OUT_URL");
    await rouse.restart({ env: { OUT_URL: out.channel.url } });
    await rouse.tick();
    await rouse.ended(IN);
    expect([out.texts, spare.texts]).toEqual([["m0"], []]);
  });
});
