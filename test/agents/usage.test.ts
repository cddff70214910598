import { expect, test } from "vitest";
import { anthropic as anthropicKind } from "../../src/agents/models/anthropic.ts";
import { openai } from "../../src/agents/models/openai.ts";
import { anthropic } from "../stand-ins/providers/anthropic.ts";
import { gemini } from "../stand-ins/providers/gemini.ts";
import { groq } from "../stand-ins/providers/groq.ts";
import { local } from "../stand-ins/providers/local.ts";
import { openrouter } from "../stand-ins/providers/openrouter.ts";
import { responses } from "../stand-ins/providers/responses.ts";
import { providerServer } from "../stand-ins/providers/server.ts";
import { runTurn } from "./turn.ts";

async function turnWith(dialect, step) {
  const { agent } = await providerServer(dialect, () => step);
  return { model: agent.model, ...(await runTurn(dialect === anthropic ? anthropicKind : openai, agent)) };
}

test.each(Object.entries({ responses, anthropic, gemini, openrouter, groq, local }))(
  "%s: a call notes its tokens and model, and a cost only if the provider gives one",
  async (name, dialect) => {
    const { notes, model } = await turnWith(dialect, { text: "Hi" });
    const cost = name === "openrouter" ? { costUsd: 0.002 } : {};
    const cached = name === "anthropic" ? { cacheReadTokens: 8 } : {};
    expect(notes).toStrictEqual([{ tokens: 27, inputTokens: 20, outputTokens: 7, model, ...cached, ...cost }]);
  },
);

const DIALECTS = Object.entries({ responses, anthropic, gemini, openrouter, groq, local });
const LONG = "word ".repeat(4400);

test.each(DIALECTS.flatMap(([name, dialect]) => ["error", "drop"].map((end) => [name, end, dialect])))(
  "%s: a stream that ends in an %s after 22,000 characters is estimated, and is no outage",
  async (_, end, dialect) => {
    const { error, notes } = await turnWith(dialect, { text: LONG, end });
    expect(error.details.kind ?? "failed").toBe("failed");
    expect(notes).toHaveLength(1);
    expect(notes[0].inputTokens).toBeGreaterThanOrEqual(20);
    expect(notes[0].outputTokens).toBeCloseTo(5500, -2);
  },
);

test.each([
  [{ cost: 0, is_byok: true, cost_details: { upstream_inference_cost: 0.25 } }, 0.25],
  [{ cost: 0.5, is_byok: true, cost_details: { upstream_inference_cost: 10 } }, 10.5],
  [{ cost: 0.25, is_byok: false, cost_details: { upstream_inference_cost: 0.25 } }, 0.25],
  [{ cost: 0, is_byok: true, cost_details: { upstream_inference_cost: null } }, undefined],
])("OpenRouter's %j costs %s", async (usage, costUsd) => {
  const { notes } = await turnWith(openrouter, { text: "Hi", usage });
  expect(notes.map((note) => note.costUsd)).toEqual([costUsd]);
});

test("a refusal notes nothing, and has the code and the wait that its body gives", async () => {
  expect(await turnWith(gemini, { error: "noCredit" })).toMatchObject({ error: { code: "no_credit" }, notes: [] });
  expect((await turnWith(gemini, { error: "rateLimit" })).error.details.retryAfterMs).toBe(40_000);
});
