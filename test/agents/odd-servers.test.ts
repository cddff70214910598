import { expect, test } from "vitest";
import { scriptedModel } from "../stand-ins/model.ts";
import { local } from "../stand-ins/providers/local.ts";
import { providerServer } from "../stand-ins/providers/server.ts";
import { startRouse, until } from "../support/rouse.ts";
import { startCases } from "./cases.ts";
import { atOnce, dead, event, fails, refuse, saying, stream } from "./odd-servers-support.ts";

const LONG = "word ".repeat(4400);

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
