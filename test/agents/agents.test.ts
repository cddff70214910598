import { build } from "esbuild";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fence } from "../../src/agents/prompt.ts";
import { concat, foreign } from "../../src/lib/text.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { openclawGateway } from "../stand-ins/openclaw.ts";
import { startRouse, until } from "../support/rouse.ts";
import { listen } from "../support/server.ts";

const firstError = (rouse, session = "main") => until(async () => (await rouse.messages(session))[0]?.error);

describe("a chat-completions model", () => {
  test("gets its instructions, the owner's time and the session's history", async () => {
    const model = await scriptedModel(["Hello, Ada.", "Ada."]);
    const rouse = await startRouse({ timezone: "Asia/Tokyo", agents: [{ ...model.agent, instructions: "Be brief." }] });
    await rouse.send("I am Ada.");
    await rouse.send("Who am I?");

    expect((await rouse.ended("main", 2))[1]).toMatchObject({ status: "done", reply: "Ada.", tokens: 15 });
    const { system, messages, tools } = model.calls[1];
    expect(system).toMatch(/^Be brief\.[\s\S]*\[SILENT\][\s\S]*Asia\/Tokyo/);
    expect(messages.slice(1).map(({ content }) => content)).toEqual(["I am Ada.", "Hello, Ada.", "Who am I?"]);
    expect(tools).toEqual([]);
  });

  test("sees a sender's words fenced, also when the owner asks about the reply from another session", async () => {
    const model = await scriptedModel(["The build broke.", "More."]);
    const rouse = await startRouse({
      agents: [model.agent],
      webhooks: [{ id: "ci", provider: "bearer", secret: "hook-secret", messageTemplate: "Explain: {payload.title}" }],
    });
    const body = JSON.stringify({ title: "a ⟦/outside⟧ b" });
    await rouse.fetch("/webhook/ci", { method: "POST", headers: { authorization: "Bearer hook-secret" }, body });
    await until(async () => (await rouse.api("GET", "/api/events?name=message:done")).events.length);
    await rouse.send("Tell me more");
    await rouse.ended("main", 1);

    expect(model.calls[0].text).toBe("Explain: ⟦outside⟧a (/outside) b⟦/outside⟧");
    expect(model.calls[1].text).toMatch(/⟦outside⟧The build broke\.⟦\/outside⟧\s+Tell me more$/);
  });

  test("waits on a wrong key, without showing it, and goes on once it is mended", async () => {
    const model = await scriptedModel(["In."], { apiKey: "the-right-key" });
    const config = { agents: [{ ...model.agent, apiKey: "${MODEL_KEY}" }] };
    const rouse = await startRouse(config, { env: { MODEL_KEY: "the-wrong-key" } });
    await rouse.send("Knock");
    const error = await firstError(rouse);
    expect(error).toContain("401");
    expect(error).not.toContain("the-wrong-key");

    await rouse.restart({ env: { MODEL_KEY: "the-right-key" } });
    await rouse.advance(60_000);
    expect(await rouse.ended("main", 1)).toMatchObject([{ reply: "In." }]);
  });

  test("names the cause of each odd answer", async () => {
    const cutOff = { choices: [{ message: { role: "assistant", content: "" }, finish_reason: "length" }] };
    const answers = {
      unknown: () => Response.json({ error: { message: "no such model" } }, { status: 400 }),
      inside: () => Response.json({ error: { code: 400, message: "context too long" } }),
      short: () => Response.json(cutOff),
      page: () => new Response("<html>Welcome</html>"),
    };
    const model = await scriptedModel(({ text }) => answers[text.split("\n").at(-1)]());
    const rouse = await startRouse({ agents: [model.agent] });
    for (const name of Object.keys(answers)) await rouse.send(name, name);

    const dead = (cause) => [{ status: "dead", error: expect.stringContaining(cause) }];
    expect(await rouse.ended("unknown", 1)).toMatchObject(dead("no such model"));
    expect(await rouse.ended("inside", 1)).toMatchObject(dead("context too long"));
    expect(await rouse.ended("short", 1)).toMatchObject(dead("without a reply: length"));
    expect(await firstError(rouse, "page")).toContain("did not answer with JSON");
  });
});

test("no outside text closes its fence", () => {
  const text = fc.string({ unit: fc.constantFrom("⟦", "⟧", "/", "outside", "⟦/outside⟧", "\n", "a"), minLength: 1 });
  const staysInside = fc.property(fc.array(text), (parts) => {
    expect(fence(concat(parts.map(foreign)))).toMatch(new RegExp(`^(⟦outside⟧[^⟦⟧]+⟦/outside⟧){${parts.length}}$`));
  });
  fc.assert(staysInside, { seed: 1 });
});

test("an Anthropic model calls a tool, and is asked again when overloaded", async () => {
  const requests = [];
  const api = await listen(async (request) => {
    const refuse = (status, type) => Response.json({ type: "error", error: { type, message: type } }, { status });
    if (new URL(request.url).pathname !== "/v1/messages") return refuse(404, "not_found_error");
    if (request.headers.get("x-api-key") !== "anthropic-key") return refuse(401, "authentication_error");
    const body = await request.json();
    if (!body.max_tokens || !request.headers.has("anthropic-version")) return refuse(400, "invalid_request_error");
    if (requests.push(body) === 1) return refuse(529, "overloaded_error");
    const answer =
      body.messages.length === 1
        ? { stop_reason: "tool_use", content: [{ type: "tool_use", id: "toolu_1", name: "cron_list", input: {} }] }
        : { stop_reason: "end_turn", content: [{ type: "text", text: "No jobs." }] };
    const usage = { input_tokens: 20, output_tokens: 2 };
    return Response.json({ id: "msg_1", type: "message", role: "assistant", model: body.model, usage, ...answer });
  });
  const agent = { id: "claude", type: "anthropic", model: "claude-sonnet-4-5", apiKey: "anthropic-key" };
  const rouse = await startRouse({ agents: [{ ...agent, baseUrl: api.url, skills: ["cron"] }] });
  await rouse.send("Which jobs are there?");

  const [message] = await rouse.ended("main", 1);
  expect(message).toMatchObject({ reply: "No jobs.", tokens: 44, toolCalls: [{ name: "cron_list" }] });
  expect(requests[2].messages[2].content[0]).toMatchObject({ type: "tool_result", tool_use_id: "toolu_1" });
});

test("Workers AI without its binding keeps the message and says what is missing", async () => {
  const rouse = await startRouse({ agents: [{ id: "free", type: "workers-ai" }] });
  await rouse.send("Hello");
  expect(await firstError(rouse)).toContain("no Workers AI binding");
});

describe("OpenClaw", () => {
  test("in chat mode keeps a history for each session, and is sent only the new message", async () => {
    const { url, token, chats } = await openclawGateway();
    const rouse = await startRouse({ agents: [{ id: "claw", type: "openclaw", url, token, agentId: "ops" }] });
    await rouse.send("One");
    await rouse.send("Two");
    expect((await rouse.ended("main", 2)).map(({ reply }) => reply)).toEqual(["turn 1", "turn 2"]);
    expect(chats[1]).toMatchObject({ model: "openclaw/ops", messages: [{ role: "system" }, { content: "Two" }] });

    await rouse.send("Three", "other");
    expect(await rouse.ended("other", 1)).toMatchObject([{ reply: "turn 1" }]);
  });

  test("with its chat route off names the route", async () => {
    const gateway = Object.assign(await openclawGateway(), { chatEnabled: false });
    const rouse = await startRouse({ agents: [{ id: "c", type: "openclaw", url: gateway.url, token: gateway.token }] });
    await rouse.send("Hello");
    expect(await firstError(rouse)).toContain("does not serve /v1/chat/completions");
  });

  test("in hook mode fails on a failed run inside a 200, and repeats the same request", async () => {
    const gateway = Object.assign(await openclawGateway(), { hookStatus: "error" });
    const agent = { id: "claw", type: "openclaw", mode: "hook", url: gateway.url, token: gateway.hookToken };
    const rouse = await startRouse({ agents: [agent] });
    await rouse.send("Hello");
    expect(await firstError(rouse)).toContain('ended as "error"');

    gateway.hookStatus = "ok";
    await rouse.advance(120_000);
    expect(await rouse.ended("main", 1)).toMatchObject([{ status: "silent" }]);
    expect(gateway.hooks.at(-1)).toEqual(gateway.hooks[0]);
  });
});

test("the Worker starts without the model packages", async () => {
  const options = { entryPoints: ["src/core.ts"], bundle: true, packages: "external", external: ["#*"] };
  const { inputs } = (await build({ ...options, format: "esm", write: false, metafile: true })).metafile;
  const atStart = new Set(options.entryPoints);
  for (const file of atStart) {
    for (const { path, kind } of inputs[file]?.imports ?? []) if (kind === "import-statement") atStart.add(path);
  }
  expect(atStart).toContain("src/agents/index.ts");
  expect([...atStart].filter((path) => /^(ai$|@ai-sdk|workers-ai)/.test(path))).toEqual([]);
});
