import { expect, test } from "vitest";
import { scriptedModel } from "../stand-ins/model.ts";
import { anthropic } from "../stand-ins/providers/anthropic.ts";
import { gemini } from "../stand-ins/providers/gemini.ts";
import { groq } from "../stand-ins/providers/groq.ts";
import { local } from "../stand-ins/providers/local.ts";
import { openrouter } from "../stand-ins/providers/openrouter.ts";
import { responses } from "../stand-ins/providers/responses.ts";
import { providerServer } from "../stand-ins/providers/server.ts";
import { gate, pathOf, status } from "../support/receiver.ts";
import { startRouse, until } from "../support/rouse.ts";
import { decide, requests, results, shop, withShop } from "./support.ts";

const MINUTE = 60_000;

test("after a restart a turn goes on from its last step, and its receipt shows each", async () => {
  const service = await shop();
  const model = await scriptedModel([service.read, service.write("a"), () => gate().opened, results]);
  const rouse = await startRouse(withShop(service, { ...model.agent, price: { input: 1000, output: 2000 } }));
  await rouse.send("Order it");
  await until(() => model.calls.length === 3);
  await rouse.restart();
  const [message] = await rouse.ended();

  expect([service.reads.length, service.writes, model.calls.length]).toEqual([1, ["a"], 4]);
  expect(model.calls[3].body).toEqual(model.calls[2].body);
  expect(message).toMatchObject({ tokens: 45, toolCalls: [{ name: "shop_get" }, { name: "shop_request" }] });
  expect((await rouse.api("GET", pathOf(message))).steps).toMatchObject([
    {
      told: { text: expect.stringMatching(/\]\nOrder it$/), tools: ["shop_get", "shop_request"] },
      costUsd: 0.02,
      calls: [{ result: "read 1" }],
    },
    { told: null, tokens: 15, calls: [{ tool: "shop_request", input: { body: "a" }, result: "HTTP 200\nwrote a" }] },
  ]);
  expect((await rouse.cli(["messages", "show", message.id])).stdout).toMatch(/Step 2.*Called shop_request.*wrote a/s);
});

test("after a server's error the model is told that a write may have been made, and after a refusal not", async () => {
  const service = await shop((body) => status(Number(body)));
  const model = await scriptedModel([["500", "504", "422"].map(service.write), "done"]);
  const rouse = await startRouse(withShop(service, model.agent));
  await rouse.send("Order it");
  await rouse.ended();
  expect(model.calls[1].results.map((result) => result.includes("outcome is unknown"))).toEqual([true, true, false]);
});

test("the same call made again is meant again", async () => {
  const add = { tool: "cron_add", input: { id: "later", schedule: "@daily", message: "go" } };
  const remove = { tool: "cron_remove", input: { id: "later" } };
  const model = await scriptedModel([add, remove, add, remove, "done"]);
  const rouse = await startRouse({ agents: [{ ...model.agent, skills: ["cron"] }] });
  await rouse.send("Dither");
  expect((await rouse.ended())[0].toolCalls.filter(({ error }) => !error)).toHaveLength(4);
  expect((await rouse.api("GET", "/api/cron")).jobs).toEqual([]);
});

test("the owner's retry goes on from the last step too", async () => {
  const service = await shop();
  const model = await scriptedModel([service.write("a"), () => status(400), results]);
  const rouse = await startRouse(withShop(service, model.agent));
  await rouse.send("Order it");
  const [dead] = await rouse.ended();
  await rouse.api("POST", `${pathOf(dead)}/retry`);
  expect(await rouse.ended()).toMatchObject([{ status: "done", reply: expect.stringContaining("wrote a") }]);
  expect(service.writes).toEqual(["a"]);
});

test("a fallback has no skill that the turn lacked, and keeps the first agent's approve list", async () => {
  const service = await shop();
  const first = await scriptedModel([service.read, () => status(503)]);
  const spare = await scriptedModel([service.write("a"), results]);
  const rouse = await startRouse(
    withShop(
      service,
      { ...first.agent, approve: ["shop_request"], fallback: "spare" },
      { ...spare.agent, id: "spare", skills: ["shop", "cron"] },
    ),
  );
  await rouse.send("Order it");
  await requests(rouse);
  expect(spare.calls).toMatchObject([
    { tools: ["shop_get", "shop_request"], results: [expect.stringContaining("read 1")] },
  ]);
  expect(service.writes).toEqual([]);
});

test.each(Object.entries({ responses, anthropic, gemini, openrouter, groq, local }))(
  "%s takes its own steps back after a wait for approval and a deploy, and takes over those of another",
  async (_, dialect) => {
    const server = await providerServer(dialect, ({ results, texts }) =>
      results.length + texts.filter((text) => text.startsWith("The result")).length < 2
        ? { tool: "cron_list" }
        : { text: "Done" },
    );
    const other = await providerServer(dialect === anthropic ? responses : anthropic, () =>
      other.calls.length > 1 ? { error: "overloaded" } : { tool: "cron_list" },
    );
    const configWith = (instructions) => ({
      agents: [
        { id: "own", ...server.agent, instructions, skills: ["cron"], approve: ["cron_list"] },
        { id: "other", ...other.agent, skills: ["cron"], fallback: "own" },
      ],
      sessions: [{ id: "second", agent: "other" }],
    });
    const rouse = await startRouse(configWith("Be brief."));
    await rouse.send("List them");
    const [request] = await requests(rouse);
    await rouse.advance(5 * MINUTE);
    await rouse.restart({ config: configWith("Be kind.") });
    await decide(rouse, request);
    await until(() => server.calls.length === 2);
    await decide(rouse, (await requests(rouse))[0]);
    expect(await rouse.ended()).toMatchObject([{ reply: "Done", error: null }]);

    await rouse.send("List them", "second");
    await decide(rouse, (await requests(rouse))[0]);
    expect(await rouse.ended("second")).toMatchObject([{ reply: "Done", agent: "own" }]);
  },
);
