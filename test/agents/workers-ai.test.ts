import { generateText } from "ai";
import { expect, test } from "vitest";
import { workersAiModel } from "../../src/agents/models/workers-ai-model.ts";

// Workers AI has no local simulator, so these run against a stand-in for its binding.
const ask = (run) =>
  generateText({ model: workersAiModel({ platform: { env: { AI: { run } } } }, {}), prompt: "Hello", maxRetries: 0 });

test("asks the default model through the binding", async () => {
  const { text } = await ask(async (model, { messages }) => ({ response: `${model} got ${messages[0].content}` }));
  expect(text).toBe("@cf/google/gemma-4-26b-a4b-it got Hello");
});

test.each([
  ["3036: You have used up your daily free allocation of 10,000 neurons.", "unavailable"],
  ["5028: This model was deprecated.", "setup"],
  ["5007: No such model.", "setup"],
  ["Something broke.", "failed"],
])("takes %s as %s", async (message, kind) => {
  await expect(ask(() => Promise.reject(new Error(message)))).rejects.toMatchObject({ details: { kind } });
});
