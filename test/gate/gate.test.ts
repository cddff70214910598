import { describe, expect, test } from "vitest";
import { HOUR, MINUTE } from "../../src/lib/time.ts";
import { loadConfig } from "../../src/schema.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { deliver, deliverAll, gate, hook, numbered, pathOf, receiver, status } from "../support/receiver.ts";
import { startRouse, until } from "../support/rouse.ts";
import { done, each, hangingIn, nameOf, now, problems, said } from "./support.ts";

const streamed = (...events) =>
  new Response(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""), {
    headers: { "content-type": "text/event-stream" },
  });

describe("places", () => {
  test("turns past concurrency wait, oldest first and with no problem, and the owner has one place more", async () => {
    const first = gate();
    const model = await scriptedModel((call) => (nameOf(call) === "m0" ? first.opened.then(() => "ok") : "ok"));
    const rouse = await startRouse({ agents: [{ ...model.agent, concurrency: 1 }], webhooks: [each()] });
    await deliver(rouse, "m0");
    await until(() => model.calls.length === 1);
    for (const text of numbered(5).slice(1)) await deliver(rouse, text);
    await rouse.send("hello");
    await rouse.ended();
    await rouse.advance(0, hangingIn(["m0"]));
    expect(await rouse.api("GET", "/api/status")).toMatchObject({ ok: true });
    await rouse.api("POST", `${pathOf({ chatId: "s:m2", id: "webhook:in:m2" })}/skip`);
    first.open();
    await done(rouse, 4);
    expect(model.calls.map(nameOf)).toEqual(["m0", "hello", "m1", "m3", "m4"]);
  });
});

describe("budgets", () => {
  test("a price gives each message its cost, usage adds them up, and usdPerDay holds the rest", async () => {
    const model = await scriptedModel(["ok"]);
    const agent = { ...model.agent, price: { input: 1000, output: 8000 }, budget: { usdPerDay: 0.125 } };
    const rouse = await startRouse({ agents: [agent], webhooks: [each()] }, { now });
    for (const text of numbered(3)) await deliver(rouse, text);
    await until(async () => (await problems(rouse))[0]?.cause.includes("$0.10 of $0.13"));
    await done(rouse, 2);
    expect(await rouse.messages("s:m0")).toMatchObject([{ costUsd: 0.05, model: "scripted" }]);
    const amounts = { turns: 2, inputTokens: 20, outputTokens: 10, costUsd: 0.1 };
    for (const [by, key] of Object.entries({ trigger: "webhook:in", agent: "assistant", day: "2031-01-01" })) {
      expect(await rouse.api("GET", `/api/usage?by=${by}`)).toMatchObject({ usage: [{ key, ...amounts }] });
    }
    expect((await rouse.cli(["usage"])).stdout).toMatch(/webhook:in +2 +30 +20 +10 +\$0.10/);
    await rouse.advance(24 * HOUR);
    await done(rouse, 3);
    expect((await rouse.api("GET", "/api/usage?since=1d")).usage).toMatchObject([{ turns: 1 }]);
    await expect(rouse.api("GET", "/api/usage?since=soon")).rejects.toThrow(/400/);
  });

  test("with no price a cost is unknown, and usdPerDay asks for one", async () => {
    const model = await scriptedModel(["ok"]);
    const configWith = (more) => ({
      agents: [{ ...model.agent, budget: { usdPerDay: 5 }, ...more }],
      webhooks: [each()],
    });
    const rouse = await startRouse(configWith({}));
    await deliver(rouse, "m0");
    expect(await until(async () => (await problems(rouse))[0])).toMatchObject({
      fix: expect.stringContaining("a price"),
    });
    await done(rouse, 1);
    expect(await rouse.messages("s:m0")).toMatchObject([{ costUsd: null }]);
    expect((await rouse.api("GET", "/api/usage")).usage).toMatchObject([{ costUsd: null, unpricedTurns: 1 }]);
    await deliver(rouse, "m1");
    await until(async () => (await problems(rouse))[0].waiting === 1);
    await rouse.restart({ config: configWith({ price: { input: 1, output: 2 } }) });
    await rouse.tick();
    await done(rouse, 2);
    await until(async () => (await problems(rouse)).length === 0);
  });

  test.each([
    ["says nothing of what it used counts at the usual size", () => streamed(said("ok", "stop")), 4],
    ["breaks off counts at the size of its prompt and text", () => streamed(said("half")), 2],
  ])("an answer that %s", async (_, answer, calls) => {
    const model = await scriptedModel(["ok", answer]);
    const agent = { ...model.agent, price: { input: 1000, output: 8000 }, budget: { usdPerDay: 0.24 } };
    const rouse = await startRouse({ agents: [agent], webhooks: [hook()] }, { now });
    for (const text of numbered(6)) await deliver(rouse, text);
    for (let step = 0; step < 5; step++) await rouse.advance(MINUTE);
    expect(model.calls).toHaveLength(calls);
    expect(await problems(rouse)).toMatchObject([{ kind: "budget" }]);
  });

  test("an agent that never reports tokens goes on, with a problem that says why its budget cannot hold", async () => {
    const model = await scriptedModel(() => streamed(said("ok", "stop")));
    const rouse = await startRouse({ agents: [{ ...model.agent, budget: { tokensPerDay: 100 } }], webhooks: [each()] });
    await deliverAll(rouse, numbered(3));
    await done(rouse, 3);
    await rouse.advance(0);
    expect(await problems(rouse)).toMatchObject([{ cause: expect.stringContaining("how many tokens") }]);
  });

  test("usdPerDay asks for a price also when the turn that lacked one was refused", async () => {
    const model = await scriptedModel(() => streamed({ ...said("", "length"), usage: { prompt_tokens: 9000 } }));
    const rouse = await startRouse({ agents: [{ ...model.agent, budget: { usdPerDay: 1 } }], webhooks: [each()] });
    await deliverAll(rouse, numbered(3));
    await until(async () =>
      (await problems(rouse)).some(({ fix, waiting }) => fix?.includes("a price") && waiting === 2),
    );
    expect(model.calls).toHaveLength(1);
  });
});

describe("outages", () => {
  test("a message that alone makes a channel fail holds up no other", async () => {
    const out = await receiver("out", ({ text }) => text === "bad" && status(503));
    const rouse = await startRouse({ alertTo: [], channels: [out.channel], webhooks: [each({ replyTo: "out" })] });
    await deliver(rouse, "bad");
    for (let step = 0; step < 10; step++) await rouse.advance(5 * MINUTE);
    await deliver(rouse, "m0");
    await done(rouse, 1);
    expect(await problems(rouse)).toMatchObject([{ subject: "channel:out", waiting: 1 }]);
  });

  test("a message that alone makes an agent fail keeps its back-off while others work", async () => {
    const model = await scriptedModel((call) => (nameOf(call) === "hello" ? status(503) : "ok"));
    const rouse = await startRouse({ agents: [model.agent], webhooks: [each()] });
    await deliver(rouse, "hello");
    for (let step = 0; step < 12; step++) await rouse.advance(5 * MINUTE);
    const tries = () => model.calls.filter((call) => nameOf(call) === "hello").length;
    const before = tries();
    for (const text of numbered(4)) {
      await deliver(rouse, text);
      for (const wait of [0, 2000, 4000]) await rouse.advance(wait);
    }
    await done(rouse, 4);
    expect(tries() - before).toBeLessThanOrEqual(1);
  });

  test("a Retry-After of years is followed for six hours", async () => {
    const model = await scriptedModel([() => status(429, { "retry-after": "1924992000" }), "ok"]);
    const rouse = await startRouse({ agents: [model.agent] });
    await rouse.send("hello");
    await rouse.advance(0);
    await rouse.advance(5 * HOUR);
    expect(model.calls).toHaveLength(1);
    await rouse.advance(HOUR + MINUTE);
    expect(await rouse.ended()).toMatchObject([{ status: "done" }]);
  });

  test("Retry-After: 1 does not switch back-off off", async () => {
    const out = await receiver("out", () => status(429, { "retry-after": "1" }));
    const rouse = await startRouse({ alertTo: [], channels: [out.channel], webhooks: [hook()] });
    await deliver(rouse, "m0");
    for (let step = 0; step < 10; step++) await rouse.advance(5 * MINUTE);
    const before = out.posts.length;
    await rouse.advance(MINUTE);
    expect(out.posts).toHaveLength(before);
  });

  test("the tick mends a wake that was lost", async () => {
    const model = await scriptedModel([() => status(429, { "retry-after": "600" }), "ok"]);
    const rouse = await startRouse({ agents: [model.agent], webhooks: [each()] });
    await deliver(rouse, "m0");
    await until(async () => (await problems(rouse)).length === 1);
    await rouse.advance(0);
    await rouse.faults({ alarms: "lost" });
    await rouse.advance(20 * MINUTE);
    await rouse.faults({});
    for (let minute = 0; minute < 16 && model.calls.length < 2; minute++) {
      await rouse.advance(MINUTE);
      await rouse.tick();
    }
    await done(rouse, 1);
  });
});

describe("fallback", () => {
  test.each([
    ["is unavailable", () => status(503), {}, "unavailable"],
    ["is wrongly set up", () => status(401), {}, "setup"],
    ["has failed five times", () => status(500), {}, "unavailable"],
    ["is out of budget", "from the first", { budget: { tokensPerDay: 1 } }, "budget"],
  ])("takes a turn when the first agent %s, whose problem stays open until it works", async (_, answer, more, kind) => {
    let isMended = false;
    const first = await scriptedModel(() => (isMended || typeof answer === "string" ? "from the first" : answer()));
    const second = await scriptedModel(["from the second"]);
    const agents = [
      { ...first.agent, fallback: "spare", ...more },
      { ...second.agent, id: "spare" },
    ];
    const rouse = await startRouse({ agents, webhooks: [hook()] }, { now });
    for (const text of numbered(2)) await deliver(rouse, text);
    await until(async () => {
      await rouse.advance(10_000);
      return (await rouse.messages("webhook:in"))[1].endedAt;
    });
    expect((await rouse.messages("webhook:in"))[1]).toMatchObject({
      status: "done",
      agent: "spare",
      reply: "from the second",
    });
    await rouse.advance(0);
    expect(await problems(rouse)).toMatchObject([{ subject: "agent:assistant", kind, waiting: 0 }]);

    isMended = true;
    await rouse.advance(24 * HOUR);
    await deliver(rouse, "m2");
    expect((await rouse.ended("webhook:in", 3))[2].reply).toBe("from the first");
    await until(async () => (await problems(rouse)).length === 0);
  });

  test("once a write has run, only a model takes over", async () => {
    const add = { tool: "cron_add", input: { id: "later", schedule: "@daily", message: "go" } };
    const [first, second] = [await scriptedModel([add, () => status(503)]), await scriptedModel(["from the model"])];
    const rouse = await startRouse({
      agents: [
        { ...first.agent, skills: ["cron"], fallback: ["relay", "spare"] },
        { ...second.agent, id: "spare" },
      ],
    });
    await rouse.send("hello");
    expect(await rouse.ended()).toMatchObject([{ agent: "spare", reply: "from the model" }]);
  });

  test("a write by the fallback keeps the turn from a first agent that is no model", async () => {
    const add = { tool: "cron_add", input: { id: "later", schedule: "@daily", message: "go" } };
    const claw = await scriptedModel([() => status(503), "from OpenClaw"]);
    const spare = await scriptedModel([add, () => status(503), "from the model"]);
    const rouse = await startRouse({
      agents: [
        { id: "claw", type: "openclaw", url: claw.url, token: "t0123456789abcdef", fallback: "assistant" },
        { ...spare.agent, skills: ["cron"] },
      ],
    });
    await rouse.send("hello");
    await until(() => spare.calls.length >= 2);
    for (let step = 0; step < 3; step++) await rouse.advance(MINUTE);
    expect(await rouse.ended()).toMatchObject([{ reply: "from the model" }]);
  });

  test("an outage of long ago sends no turn to the fallback", async () => {
    const held = gate();
    const model = await scriptedModel([() => status(503), () => held.opened.then(() => "ok")]);
    const rouse = await startRouse({ agents: [{ ...model.agent, fallback: "relay" }], webhooks: [each()] });
    await deliver(rouse, "hello");
    await done(rouse, 1);
    for (const wait of [MINUTE, HOUR]) await rouse.advance(wait);
    await deliverAll(rouse, numbered(4));
    await until(() => model.calls.length === 5);
    held.open();
    await done(rouse, 5);
  });

  test("a spent budget stays a problem through the owner's turns, and ends at midnight", async () => {
    const model = await scriptedModel(["ok"]);
    const agent = { ...model.agent, budget: { turnsPerDay: 5 }, fallback: "relay" };
    const rouse = await startRouse({ agents: [agent], webhooks: [hook()] }, { now });
    for (const text of numbered(5)) await deliver(rouse, text);
    await done(rouse, 5);
    await rouse.send("hello");
    expect(await rouse.ended()).toMatchObject([{ agent: "assistant" }]);
    await rouse.advance(HOUR);
    expect(await problems(rouse)).toMatchObject([{ kind: "budget" }]);
    await rouse.advance(17 * HOUR);
    expect(await problems(rouse)).toEqual([]);
  });

  test.each([
    [{ a: "nobody" }, /agents\[0\].fallback: unknown agent "nobody"/],
    [{ a: "a" }, /agents\[0\].fallback: goes in a circle/],
    [{ a: "b", b: ["relay", "c"], c: "b" }, /agents\[1\].fallback: goes in a circle/],
  ])("%j is a mistake", (fallbacks, mistake) => {
    const agents = Object.entries(fallbacks).map(([id, fallback]) => ({ id, type: "relay", fallback }));
    expect(() => loadConfig(JSON.stringify({ agents }), {})).toThrow(mistake);
  });
});
