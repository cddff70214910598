import { expect, test } from "vitest";
import { apiAt } from "../../src/agents/models/apis.ts";

test.each([
  ["https://api.openai.com/v1", "responses"],
  ["https://eu.api.openai.com/v1", "responses"],
  ["https://generativelanguage.googleapis.com/v1beta/openai/", "google"],
  ["https://openrouter.ai/api/v1", "openrouter"],
  ["https://api.groq.com/openai/v1", "groq"],
  ["https://api.openai.com.example.com/v1", "chat"],
  ["http://127.0.0.1:11434/v1", "chat"],
])("the api of %s is %s", (baseUrl, api) => {
  expect(apiAt(baseUrl)).toBe(api);
});
