import { test } from "vitest";
import { scriptedModel } from "../stand-ins/model.ts";
import { startCases } from "./cases.ts";
import { atOnce, dead, event, fails, refuse, saying, stream } from "./odd-servers-support.ts";

const usage = { prompt_tokens: 4, completion_tokens: 2, total_tokens: 6 };
const whole = (content, finish_reason, more) =>
  Response.json({ choices: [{ message: { role: "assistant", content }, finish_reason, ...more }], usage });

const waits = (cause, fix) => ({ problem: { kind: "setup", cause: saying(cause), fix: saying(fix) } });

async function* endless() {
  const bytes = Buffer.from(event({ content: "x".repeat(60_000) }));
  for (;;) yield bytes;
}
async function* breaking() {
  yield Buffer.from(event({ content: "Half" }));
  await new Promise((resolve) => setTimeout(resolve, 100));
  throw new Error("dropped");
}
async function* heldOpen() {
  yield Buffer.from(`${event({ content: "Hi" }, "stop")}data: [DONE]\n\n`);
  await new Promise(() => {});
}
const signed = {
  id: "c1",
  function: { name: "x", arguments: "{" },
  extra_content: { google: { thought_signature: "s" } },
};

const CASES = {
  "one JSON body": [(_, nth) => whole(`Call ${nth}`, "stop"), atOnce("Call 1", { tokens: 6 })],
  "no finish reason": [() => whole("Hi"), atOnce("Hi")],
  "its own word for a stop": [() => whole("Hi", "eos"), atOnce("Hi")],
  "no reason before the end mark": [() => stream(`${event({ content: "Hi" })}data: [DONE]\n\n`), atOnce("Hi")],
  "a stream under another type": [() => stream(event({ content: "Hi" }, "stop"), "text/plain"), atOnce("Hi")],
  "a stream that is held open": [() => stream(ReadableStream.from(heldOpen())), atOnce("Hi")],
  "refuses to stream": [
    ({ body }) => (body.stream ? refuse("Streaming is not supported") : "Hi"),
    atOnce("Hi", { tokens: 15 }),
  ],
  "refuses stream options": [
    ({ body }) => (body.stream_options ? refuse("Extra inputs: stream_options", 422) : `Streams: ${body.stream}`),
    atOnce("Streams: true"),
  ],
  "wants its signature back": [
    ({ messages, results }) =>
      results.length
        ? messages.at(-2).tool_calls[0].extra_content.google.thought_signature
        : stream(event({ tool_calls: [signed] }, "stop")),
    atOnce("s"),
  ],
  "thoughts that the template opened": [() => "Let me see.\n</think>\n\nHi", atOnce("Hi")],
  "thoughts that never end": [() => whole("<think>Let me", "length"), dead("without a reply: length")],
  "a reply about tags": [() => "Use `<think>` and `</think>`.", atOnce("Use `<think>` and `</think>`.")],
  ...Object.fromEntries(
    [
      "Add </think> after it.",
      "Now:\n```xml\n<thinking>plan</thinking>\n```\nFine.",
      "```\n<think>\n```\nDo not merge.",
    ].map((text, index) => [`a tag that is text, ${index}`, [() => text, atOnce(text)]]),
  ),
  "an empty error": [() => whole("Hi", "stop", { error: {} }), atOnce("Hi")],
  "a refusal in its own field": [() => stream(event({ refusal: "I cannot" }, "stop")), dead("refused to answer")],
  "quotes a name like a rate limit's": [() => refuse("Bad schema for 'get_rate_limit'"), dead("Bad schema")],
  "stops within a thought": fails(() => "<think>I was going to say", "before its reply"),
  "promises a call and makes none": fails(() => stream(event({}, "tool_calls")), "before its reply"),
  "calls tools to the last": [() => ({ tool: "x" }), dead("still called tools")],

  "an error as the reason": fails(() => whole("Half", "error"), 'stopped with "error"'),
  "an unknown reason": fails(() => whole("", "abort"), 'stopped with "abort"'),
  "an error in the choice": fails(() => whole("Half", "stop", { error: { message: "it fell over" } }), "it fell over"),
  "no choices": fails(() => Response.json({}), "cannot be read"),
  "a lost error": fails(() => stream(event({ content: "Half" }) + event({})), "ended unfinished"),
  "an empty stream": fails(() => stream(""), "empty stream"),
  "a dropped connection": fails(() => stream(ReadableStream.from(breaking())), "the model's answer"),
  "a stream with no end": fails(() => stream(ReadableStream.from(endless())), "larger than 16777216 bytes"),
  "a huge body": fails(() => whole("x".repeat(9_000_000), "stop"), "larger than 8388608 bytes"),

  "a refusal inside a 200": [() => refuse("I will not", 200, { code: 400 }), dead("I will not")],
  "an error in a list": [
    () => Response.json([{ error: { message: 'Unknown name "seed"' } }], { status: 400 }),
    waits('Unknown name "seed"', "parameters"),
  ],
  "needs another api": [
    () => refuse("Function tools are not supported", 400, { param: "reasoning_effort" }),
    waits("Function tools", "api"),
  ],
  "has no tools": [() => refuse("gemma does not support tools"), waits("gemma", "skills")],
  "llama.cpp without its template engine": [
    () => refuse("tools param requires --jinja flag", 500),
    waits("--jinja", "--jinja"),
  ],
  ...Object.fromEntries(
    [
      [400, "Incorrect API key provided: xa***yz.", "apiKey"],
      [403, "Invalid API key", "apiKey"],
      [400, "API key expired. Please renew the API key.", "apiKey"],
      [403, "Your api key has been revoked", "apiKey"],
      [422, "invalid x-api-key", "apiKey"],
      [403, "Not authenticated", "apiKey"],
      [200, "Invalid bearer token", "apiKey"],
      [400, "Invalid 'tools': array too long. Expected an array with maximum length 128", "fewer tools"],
      [400, "'tools' : maximum number of items is 128", "fewer tools"],
      [400, "At most 512 function declarations can be specified.", "fewer tools"],
      [400, "Maximum tools limit reached. 201 tools have been provided", "fewer tools"],
      [400, "Invalid 'tools[3].function.description': string too long.", "leave out"],
      [400, "tools.3.custom.input_schema: JSON schema is invalid.", "leave out"],
      [400, "Invalid schema for function 'notes_save'", "leave out"],
      [400, "model 'nope' not found", "model"],
      [400, "Invalid model: nope", "model"],
      [400, "Model Not Exist", "model"],
      [422, "The model `nope` does not exist.", "model"],
    ].map(([status, words, fix], index) => [
      `a wrong setting, ${index}`,
      [() => refuse(words, status), waits(words, fix)],
    ]),
  ),
  "an invalid token in the prompt": [() => refuse("Invalid token in the prompt"), dead("Invalid token")],
  "a page": [() => new Response("<html>Welcome</html>"), waits("did not answer with JSON", "URL")],
};

test("a chat server's odd answers are read, or fail with their cause", async () => {
  const model = await scriptedModel((call) =>
    CASES[call.text][0](call, model.calls.filter(({ text }) => text === call.text).length),
  );
  const { expectOutcomes } = await startCases({ ...model.agent, model: "*" }, CASES);
  await expectOutcomes();
});
