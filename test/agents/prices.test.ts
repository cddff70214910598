import { expect, test } from "vitest";
import { workersAi } from "../../src/agents/models/workers-ai.ts";
import { startRouse } from "../support/rouse.ts";
import { runTurn } from "./turn.ts";

const used = (details, more) => ({
  prompt_tokens: 100_000,
  completion_tokens: 1000,
  prompt_tokens_details: details,
  ...more,
});
const CACHED = used({ cached_tokens: 95_000 });
const WRITTEN = used({ cached_tokens: 50_000, cache_write_tokens: 40_000 });
const GPT = { baseUrl: "https://api.openai.com/v1", model: "gpt-5" };
const GROQ = { baseUrl: "https://api.groq.com/openai/v1", model: "openai/gpt-oss-120b" };
const LOCAL = { baseUrl: "http://127.0.0.1:11434/v1", model: "gpt-5" };
const price = { input: 3, output: 15 };

/** Each is `[agent, usage, dollars]`. Per million, gpt-5 is listed at $1.25, $0.125 cached, and $10 for output. */
const CASES = {
  "the published price": [GPT, used(), 0.135],
  "the published price of cached tokens": [GPT, CACHED, 0.028125],
  "a dated name": [{ ...GPT, model: "gpt-5-2025-08-07" }, used(), 0.135],
  "a Gemini name with its prefix": [
    { baseUrl: "https://generativelanguage.googleapis.com/v1beta/openai", model: "models/gemini-2.5-flash" },
    used(),
    0.0325,
  ],
  "writes to a cache that has no price for them": [GPT, WRITTEN, 0.07875],
  "more cached tokens than input": [GPT, used({ cached_tokens: 200_000 }), 0.0225],
  "an unknown model": [{ ...GPT, model: "house-model" }, used(), null],
  "a known name on a local server": [LOCAL, used(), null],
  "a known name at an unknown host": [{ ...GPT, baseUrl: "https://models.example/v1" }, used(), null],
  "the agent's price before the published one": [{ ...GPT, price }, used(), 0.315],
  "a reported cost before both": [{ ...GPT, price }, used({}, { cost: 0.5 }), 0.5],
  "all four rates": [{ ...GPT, price: { ...price, cacheRead: 1, cacheWrite: 4 } }, WRITTEN, 0.255],
  "the usual rates for the cache": [{ ...LOCAL, price }, WRITTEN, 0.21],
  "the usual discount": [{ ...LOCAL, price }, CACHED, 0.0585],
  "a provider's smaller discount": [{ ...GROQ, price }, CACHED, 0.1725],
};

test("a turn costs what its provider reports, else the agent's price, else the published one", async () => {
  const cases = Object.entries(CASES).map(([name, [agent, usage, usd]], at) => ({
    id: `a${at}`,
    name,
    agent,
    usage,
    usd,
  }));
  const rouse = await startRouse(
    {
      agents: cases.map(({ id, agent }) => ({ id, type: "openai", api: "chat", ...agent })),
      sessions: cases.map(({ id }) => ({ id, agent: id })),
    },
    { entry: "test/agents/hosted-models.ts" },
  );
  for (const { id, name, usage, usd } of cases) {
    await rouse.send(JSON.stringify(usage), id);
    const [message] = await rouse.ended(id);
    expect.soft(message, name).toMatchObject({ status: "done", costUsd: usd && expect.closeTo(usd, 6) });
  }
});

test("Workers AI has its published price", async () => {
  const { notes } = await runTurn(workersAi, {}, { AI: { run: async () => ({ response: "Hi", usage: used() }) } });
  expect(notes).toMatchObject([{ costUsd: expect.closeTo(0.0103, 6) }]);
});
