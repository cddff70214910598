import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { scriptedModel } from "../stand-ins/model.ts";
import { telegramStandIn } from "../stand-ins/telegram.ts";
import { deliver, hook } from "../support/receiver.ts";
import { until } from "../support/rouse.ts";
import { listen } from "../support/server.ts";
import { capped, MIB, padded, startAlone } from "./support.ts";

const COMPLETION = { choices: [{ index: 0, finish_reason: "stop", message: { role: "assistant", content: "Hi" } }] };
const answering = (body) => new Response(body, { headers: { "content-type": "application/json" } });
const stream = (pull) => answering(new ReadableStream({ pull }));

const ANSWERS = {
  full: () => answering(padded(COMPLETION, 8 * MIB)),
  over: () => answering(padded(COMPLETION, 8 * MIB + 1)),
  endless: () => stream((controller) => controller.enqueue(Buffer.alloc(MIB, " "))),
  broken: () =>
    stream(async (controller) => {
      controller.enqueue(Buffer.from('{"choices":'));
      await sleep(200);
      controller.error(new Error("gone"));
    }),
};

test("an answer of a model or a channel is read up to 8 MiB; a larger or broken one fails, and is not waited out", async () => {
  const { url } = await listen((request) => ANSWERS[new URL(request.url).pathname.split("/")[1]]());
  const ids = Object.keys(ANSWERS);
  const rouse = await startAlone({
    agents: ids.map((id) => ({ id, type: "openai", baseUrl: `${url}/${id}`, model: "any" })),
    channels: ids.map((id) => ({ id, type: "webhook", url: `${url}/${id}` })),
    webhooks: ids.flatMap((id) => [
      hook(`model-${id}`, { agent: id, replyTo: [] }),
      hook(`channel-${id}`, { agent: "relay", replyTo: id }),
    ]),
    alertTo: [],
  });
  const outcome = async (to) => {
    await deliver(rouse, "hello", { to });
    return until(async () => {
      const [{ status, error, deliveries }] = await rouse.messages(`webhook:${to}`);
      return status === "done" ? status : (error ?? deliveries[0]?.error);
    });
  };
  const tooLarge = "is larger than 8388608 bytes";
  for (const [id, expected] of Object.entries({
    broken: "broke off",
    full: "done",
    over: tooLarge,
    endless: tooLarge,
  })) {
    for (const to of [`model-${id}`, `channel-${id}`]) {
      expect.soft(await capped(rouse, { mb: 200 }, () => outcome(to)), to).toContain(expected);
    }
    if (id !== "broken") continue;
    for (let attempt = 0; attempt < 5; attempt++) await rouse.advance(300_000);
    for (const to of ["model", "channel"]) {
      expect(await rouse.messages(`webhook:${to}-broken`)).toMatchObject([{ status: "dead" }]);
    }
  }
});

test("a reply and a tool's result are kept whole at their limit, and cut just past it", async () => {
  const site = await listen((request) => new Response("x".repeat(new URL(request.url).pathname.slice(1))));
  const model = await scriptedModel(({ text, results }) => {
    const [what, size] = text.split(" ");
    if (what === "reply") return "x".repeat(size);
    return results.length ? "read" : { tool: "web_get", input: { url: `${site.url}/${size}` } };
  });
  const rouse = await startAlone({
    agents: [{ ...model.agent, skills: ["web"] }],
    skills: [{ id: "web", type: "fetch", hosts: [new URL(site.url).host] }],
  });
  const ask = (text) =>
    capped(rouse, { mb: 100 }, async () => {
      await rouse.send(text, text);
      return (await rouse.ended(text, 1))[0].reply;
    });
  const shown = (text) => ask(text).then(() => model.calls.at(-1).results[0]);

  expect(await ask("reply 200000")).toMatch(/^x{200000}$/);
  expect(await ask("reply 200001")).toMatch(/^x{199993}… \[cut\]$/);
  expect(await shown("tool 30000")).toMatch(/[^x]x{30000}[^x…]/);
  expect(await shown("tool 30001")).toMatch(/[^x]x{29993}… \[cut\]/);
});

test.each([
  ["a wide table with short rows", `${"a|".repeat(2000)}\n${"-|".repeat(2000)}\n${"a\n".repeat(4000)}`],
  ["quotes that alternate with text", "> a\nb\n".repeat(3000)],
])("%s is sent in a few posts, with little time and memory", async (_, reply) => {
  const [telegram, model] = await Promise.all([telegramStandIn(), scriptedModel([reply])]);
  const rouse = await startAlone({ agents: [model.agent], channels: [telegram.channel], webhooks: [hook()] });
  const ended = await capped(rouse, { mb: 100 }, () => deliver(rouse, "go").then(() => rouse.ended("webhook:in", 1)));
  expect(ended).toMatchObject([{ status: "done" }]);
  expect(telegram.posts.length).toBeLessThan(15);
  expect(telegram.posts.flatMap(({ shown }) => shown.match(/a/g))).toHaveLength(reply.match(/a/g).length);
});
