import { expect, test } from "vitest";
import { scriptedModel } from "../stand-ins/model.ts";
import { telegramStandIn } from "../stand-ins/telegram.ts";
import { deliver, hook } from "../support/receiver.ts";
import { listen } from "../support/server.ts";
import { capped, startAlone } from "./support.ts";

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
