import { expect, test } from "vitest";
import { callModel } from "../../src/agents/models/call.ts";
import { workersAi } from "../../src/agents/models/workers-ai.ts";
import { workersAiProvider } from "../../src/agents/models/workers-ai-model.ts";
import { PNG } from "../support/files.ts";
import { runTurn } from "./turn.ts";

// Workers AI has no local simulator, so these run against a stand-in for its binding.
const ask = (run, entry = {}) => runTurn(workersAi, entry, { AI: { run } });
const streamOf = (...events) =>
  new Blob(events.map((event) => `data: ${event === "[DONE]" ? event : JSON.stringify(event)}\n\n`)).stream();

test("streams from the default model, with the agent's parameters", async () => {
  const usage = { prompt_tokens: 9, completion_tokens: 2 };
  const run = async (model, { messages, stream, seed }) =>
    streamOf(
      { response: `${model} got ${messages[1].content.split("\n")[1]}` },
      { response: ` ${stream} ${seed}`, usage },
      "[DONE]",
    );
  expect(await ask(run, { parameters: { seed: 7 } })).toMatchObject({
    reply: "@cf/google/gemma-4-26b-a4b-it got Hello true 7",
    notes: [{ tokens: 11, model: "@cf/google/gemma-4-26b-a4b-it" }],
  });
});

test("takes a whole answer from a model that does not stream", async () => {
  expect(await ask(async () => ({ response: "Hi" }))).toMatchObject({ reply: "Hi" });
});

test("does not take a stream that just ends for a reply", async () => {
  expect(await ask(async () => streamOf({ response: "Half" }))).toMatchObject({ error: { code: "unfinished" } });
});

test("a token that comes in both formats counts once", async () => {
  const both = (token) => ({ response: token, choices: [{ delta: { content: token } }] });
  const events = [both("Room "), both(4), both(0), { response: "." }, { choices: [{ delta: { content: "." } }] }];
  expect(await ask(async () => streamOf(...events, "[DONE]"))).toMatchObject({ reply: "Room 40.." });
});

test("a tool call that comes in both formats is made once", async () => {
  const tool_calls = [{ index: 0, id: "c1", type: "function", function: { name: "look", arguments: '{"a":1}' } }];
  const run = async (_, { messages }) =>
    messages.length > 2
      ? { response: JSON.stringify(messages[2].tool_calls.map((call) => call.function.arguments)) }
      : streamOf({ tool_calls, choices: [{ delta: { tool_calls } }] }, "[DONE]");
  expect(JSON.parse((await ask(run)).reply)).toEqual(['{"a":1}']);
});

test.each([
  [{}, "Up to 8192"],
  [{ max_tokens: 300 }, "Up to 300"],
])("with the parameters %j a reply that reaches the output limit is marked", async (parameters, words) => {
  const answer = (limit) => ({ response: `Up to ${limit}`, usage: { prompt_tokens: 9, completion_tokens: limit } });
  const streamed = async (_, { max_tokens = 256 }) => streamOf(answer(max_tokens), "[DONE]");
  const whole = async (_, { max_tokens = 256 }) => answer(max_tokens);
  for (const run of [streamed, whole])
    expect((await ask(run, { parameters })).reply).toBe(`${words}… [cut by the model's length limit]`);
});

test("a model with a small context gets a smaller output limit", async () => {
  const run = async (_, { max_tokens }) => {
    if (max_tokens < 4096) return { response: `Up to ${max_tokens}` };
    throw new Error("5021: The estimated number of tokens exceeded this model context window limit (4096).");
  };
  expect(await ask(run)).toMatchObject({ reply: "Up to 1024" });
});

test.each([
  ["3036: You have used up your daily free allocation of 10,000 neurons.", "setup", "no_credit"],
  ["4006: you have used up your neurons.", "setup", "no_credit"],
  ["5028: This model was deprecated.", "setup"],
  ["5007: No such model.", "setup"],
  ["5018: The account is not allowed to access this model.", "setup"],
  ["3040: Capacity temporarily exceeded.", "unavailable"],
  ["3021: rate limiting: inference request per min rate reached", "unavailable"],
  ["Rate limiting is in force.", "unavailable"],
  ["5021: The estimated number of tokens exceeded this model context window limit.", "refused", "too_long"],
  ["5004: Invalid data type.", "refused"],
  ["Something broke.", "failed"],
])("takes %s as %s", async (message, kind, code = expect.any(String)) => {
  const { error } = await ask(() => Promise.reject(new Error(message)));
  expect(error).toMatchObject({ code, message: expect.stringContaining(message), details: { kind } });
});

test("a picture reaches the binding whole", async () => {
  const run = async (_, { messages }) => ({ response: messages[0].content.at(-1).image_url.url });
  const provider = workersAiProvider({ platform: { env: { AI: { run } } } }, {});
  const data = PNG.toString("base64");
  const prompt = [{ role: "user", content: [{ type: "file", mediaType: "image/png", data }] }];
  expect((await callModel(provider, { prompt }, () => {})).text).toBe(`data:image/png;base64,${data}`);
});
