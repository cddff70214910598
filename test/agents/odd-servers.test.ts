import { expect, test } from "vitest";
import { scriptedModel } from "../stand-ins/model.ts";
import { local } from "../stand-ins/providers/local.ts";
import { providerServer } from "../stand-ins/providers/server.ts";
import { startRouse, until } from "../support/rouse.ts";
import { startCases } from "./cases.ts";

const saying = (words) => expect.stringContaining(words);
const usage = { prompt_tokens: 4, completion_tokens: 2, total_tokens: 6 };
const whole = (content, finish_reason, more) =>
  Response.json({ choices: [{ message: { role: "assistant", content }, finish_reason, ...more }], usage });
const refuse = (message, status = 400, more = {}) => Response.json({ error: { message, ...more } }, { status });
const event = (delta, finish_reason) => `data: ${JSON.stringify({ choices: [{ delta, finish_reason }] })}\n\n`;
const stream = (body, type = "text/event-stream") => new Response(body, { headers: { "content-type": type } });
const dead = (cause) => ({ status: "dead", firstError: saying(cause) });
const waits = (cause, fix) => ({ problem: { kind: "setup", cause: saying(cause), fix: saying(fix) } });
/** A case whose first answer fails, so that it is tried again. */
const fails = (answer, cause) => [
  (_, nth) => (nth === 1 ? answer() : "Again."),
  { reply: "Again.", firstError: saying(cause) },
];
const atOnce = (reply, more) => ({ reply, firstError: undefined, ...more });

const LONG = "word ".repeat(4400);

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

test("with stream: false nothing is streamed, and an empty reply to a trigger is silence", async () => {
  const model = await scriptedModel([""]);
  const rouse = await startRouse({
    agents: [{ ...model.agent, parameters: { stream: false } }],
    webhooks: [{ id: "ci", provider: "bearer", secret: "hook-secret" }],
  });
  await rouse.fetch("/webhook/ci", { method: "POST", headers: { authorization: "Bearer hook-secret" }, body: "{}" });
  expect(await rouse.ended("webhook:ci", 1)).toMatchObject([{ status: "silent", tokens: 15 }]);
  expect(model.calls.map(({ body }) => [body.stream, body.stream_options])).toEqual([[undefined, undefined]]);
});

test("a session that outgrows a small model goes on with less history, which one huge message does not end", async () => {
  let asked = 0;
  const counting = { ...local, read: (...request) => ++asked && local.read(...request) };
  const server = await providerServer(counting, ({ texts }) => ({ text: `I see ${texts.length}` }));
  const rouse = await startRouse({ agents: [{ id: "small", ...server.agent }] });
  for (const size of [...Array(8).fill(3000), 20_000, 3000]) await rouse.send("x".repeat(size));

  const messages = await rouse.ended("main", 10);
  expect(messages.map(({ status, reply }) => (status === "done" ? reply : status))).toEqual([
    ...[1, 2, 3, 4, 5, 2, 3, 2].map((seen) => `I see ${seen}`),
    "dead",
    "I see 3",
  ]);
  expect(messages.map(({ attempts }) => attempts.length)).toEqual(Array(10).fill(1));
  // One more for the sixth.
  expect(asked).toBe(11);
});

test("a message that only just fits does not cost the turns after it their history", async () => {
  const model = await scriptedModel(({ messages }) =>
    JSON.stringify(messages.slice(1)).length > 4000 ? refuse("maximum context length") : `I see ${messages.length - 2}`,
  );
  const rouse = await startRouse({ agents: [model.agent] });
  for (const text of ["a", "x".repeat(3950), "What is the weather today?", "And tomorrow?"]) await rouse.send(text);
  expect((await rouse.ended("main", 4)).map(({ reply }) => reply).slice(1)).toEqual(["I see 0", "I see 0", "I see 2"]);
});

test("a stream that always breaks off uses up its attempts, and its tokens count", async () => {
  const outage = `data: ${JSON.stringify({ error: { code: 502, message: "Bad gateway" } })}\n\n`;
  const model = await scriptedModel(({ text }) => stream((text === "late" ? event({ content: LONG }) : "") + outage));
  const agents = ["late", "early"].map((id) => ({ ...model.agent, id, price: { input: 0, output: 10 } }));
  const rouse = await startRouse({ agents, sessions: agents.map(({ id }) => ({ id, agent: id })) });
  for (const { id } of agents) await rouse.send(id, id);
  for (let round = 0; round < 7; round++) await rouse.advance(5 * 60_000);

  const [late] = await rouse.ended("late");
  expect(late).toMatchObject({ status: "dead", attempts: Array(5).fill({}) });
  expect(late.costUsd).toBeCloseTo(0.275);
  expect(await rouse.messages("early")).toMatchObject([{ status: "queued", tokens: 0 }]);
});

test("a context that fills up before the reply shortens the history, but the output limit does not", async () => {
  const full = (completion_tokens) =>
    Response.json({
      choices: [{ message: { role: "assistant", content: "" }, finish_reason: "length" }],
      usage: { prompt_tokens: 2000, completion_tokens },
    });
  const model = await scriptedModel(({ text, messages }) => {
    if (text === "ponder") return full(900);
    return text === "full" && messages.length > 2 ? full(48) : `I see ${messages.length - 2}`;
  });
  const rouse = await startRouse({ agents: [{ ...model.agent, parameters: { max_tokens: 900 } }] });
  for (const text of ["hello", "ponder", "hello", "full"]) await rouse.send(text);
  const replies = (await rouse.ended("main", 4)).map(({ reply, error }) => reply ?? error);
  expect(replies).toEqual(["I see 0", saying("without a reply: length"), "I see 2", "I see 0"]);
});

test("a tool call that the model writes as text is never posted", async () => {
  const raw = '<tool_call>\n{"name": "cron_list", "arguments": {}}\n</tool_call>';
  const cases = {
    "at the last step": [({ tools }) => (tools.length ? { tool: "cron_list" } : raw), dead("still called tools")],
    "after words": [({ tools }) => (tools.length ? { tool: "cron_list" } : `No jobs.\n${raw}`), atOnce("No jobs.")],
    "at the first step": fails(() => raw, "as text"),
  };
  const model = await scriptedModel((call) =>
    cases[call.text][0](call, model.calls.filter(({ text }) => text === call.text).length),
  );
  await (await startCases({ ...model.agent, skills: ["cron"] }, cases)).expectOutcomes();
});

test("a wrong value in parameters makes messages wait, and names the key", async () => {
  const model = await scriptedModel(() => refuse("Invalid 'temperature': expected a value <= 2"));
  const rouse = await startRouse({ agents: [{ ...model.agent, parameters: { temperature: 7 } }] });
  await rouse.send("hello");
  const problem = await until(async () => (await rouse.api("GET", "/api/status")).problems[0]);
  expect(problem).toMatchObject({ kind: "setup", fix: saying("temperature"), waiting: 1 });
});
