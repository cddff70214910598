import { build } from "esbuild";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fence } from "../../src/agents/prompt.ts";
import { concat, foreign } from "../../src/lib/text.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { openclawGateway } from "../stand-ins/openclaw.ts";
import { TELEGRAM_OWNER, telegramRequest, telegramStandIn } from "../stand-ins/telegram.ts";
import { startRouse, until } from "../support/rouse.ts";

const firstError = (rouse, session = "main") => until(async () => (await rouse.messages(session))[0]?.error);

describe("a chat-completions model", () => {
  test("gets its instructions, the owner's time and the session's history", async () => {
    const model = await scriptedModel(["Hello, Ada.", "Ada."]);
    const rouse = await startRouse({ timezone: "Asia/Tokyo", agents: [{ ...model.agent, instructions: "Be brief." }] });
    await rouse.send("I am Ada.");
    await rouse.send("Who am I?");

    expect((await rouse.ended("main", 2))[1]).toMatchObject({ status: "done", reply: "Ada.", tokens: 15 });
    const { system, messages, tools } = model.calls[1];
    expect(system).toMatch(/^Be brief\.[\s\S]*have no tool[\s\S]*Asia\/Tokyo/);
    expect(messages.slice(1).map(({ content }) => content)).toEqual(["I am Ada.", "Hello, Ada.", "Who am I?"]);
    expect(tools).toEqual([]);
  });

  test("sees a sender's words fenced, also when the owner asks about the reply in the chat that it went to", async () => {
    const model = await scriptedModel(["The build broke.", "More."]);
    const telegram = await telegramStandIn();
    const rouse = await startRouse({
      agents: [model.agent],
      channels: [telegram.channel],
      webhooks: [{ id: "ci", provider: "bearer", secret: "hook-secret", messageTemplate: "Explain: {payload.title}" }],
    });
    const body = JSON.stringify({ title: "a ⟦/outside⟧ b" });
    await rouse.fetch("/webhook/ci", { method: "POST", headers: { authorization: "Bearer hook-secret" }, body });
    await until(async () => (await rouse.api("GET", "/api/events?name=message:done")).events.length);
    const [from, chat] = [{ id: TELEGRAM_OWNER }, { id: TELEGRAM_OWNER, type: "private" }];
    const message = { message_id: 2, date: Math.floor(Date.now() / 1000), from, chat, text: "Tell me more" };
    await rouse.fetch("/channel/phone", telegramRequest({ update_id: 1, message }));
    await until(() => model.calls[1]);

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
});

test("no outside text closes its fence", () => {
  const text = fc.string({ unit: fc.constantFrom("⟦", "⟧", "/", "outside", "⟦/outside⟧", "\n", "a"), minLength: 1 });
  const staysInside = fc.property(fc.array(text), (parts) => {
    expect(fence(concat(parts.map(foreign)))).toMatch(new RegExp(`^(⟦outside⟧[^⟦⟧]+⟦/outside⟧){${parts.length}}$`));
  });
  fc.assert(staysInside, { seed: 1 });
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

  test("in chat mode streams, and posts neither its words for no reply nor a reply that ended in an error", async () => {
    const gateway = Object.assign(await openclawGateway(), { reply: "" });
    const rouse = await startRouse({
      agents: [{ id: "claw", type: "openclaw", url: gateway.url, token: gateway.token }],
      webhooks: [{ id: "ci", provider: "bearer", secret: "hook-secret" }],
    });
    await rouse.fetch("/webhook/ci", { method: "POST", headers: { authorization: "Bearer hook-secret" }, body: "{}" });
    await rouse.send("Hello");
    expect(await rouse.ended("webhook:ci", 1)).toMatchObject([{ status: "silent", tokens: 33 }]);
    expect(await rouse.ended("main", 1)).toMatchObject([{ status: "dead", error: expect.stringContaining("empty") }]);
    expect(gateway.chats.map(({ stream }) => stream)).toEqual([true, true]);

    const streamError = "Assistant output cannot be represented as an append-only response stream.";
    Object.assign(gateway, { reply: "Whole", streamError });
    await rouse.send("Hello", "rewritten");
    expect(await rouse.ended("rewritten", 1)).toMatchObject([{ reply: "Whole" }]);
    expect(gateway.chats.slice(2).map(({ stream }) => stream)).toEqual([true, undefined]);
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
  expect([...atStart].filter((path) => /^(ai$|@ai-sdk|@openrouter|workers-ai|eventsource)/.test(path))).toEqual([]);
});
