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
    expect(notes).toStrictEqual([{ tokens: 27, inputTokens: 20, outputTokens: 7, model, ...cost }]);
  },
);

test.each([
  ["responses", responses, 27],
  ["anthropic", anthropic, 21],
])("%s: a call that fails in mid-stream notes what is known", async (_, dialect, tokens) => {
  expect(await turnWith(dialect, { text: "Half", end: "error" })).toMatchObject({
    error: { details: { kind: "unavailable" } },
    notes: [{ tokens, inputTokens: 20 }],
  });
});

test("a refusal notes nothing, and has the code and the wait that its body gives", async () => {
  expect(await turnWith(gemini, { error: "noCredit" })).toMatchObject({ error: { code: "no_credit" }, notes: [] });
  expect((await turnWith(gemini, { error: "rateLimit" })).error.details.retryAfterMs).toBe(40_000);
});
