import { describe, expect, test } from "vitest";
import { DAY, MINUTE } from "../../src/lib/time.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { deliver, gate, hook, numbered, pathOf, receiver, status } from "../support/receiver.ts";
import { startRouse, until } from "../support/rouse.ts";
import { IN, word } from "./support.ts";

const states = async (rouse, session = IN) => (await rouse.messages(session)).map(({ status }) => status);

/** Moves the clock past each back-off until the session has that many finished messages. */
async function outwait(rouse, session, count) {
  await until(async () => {
    await rouse.advance(5 * MINUTE);
    return (await rouse.messages(session)).filter(({ endedAt }) => endedAt).length >= count;
  });
  return rouse.messages(session);
}

describe("turns", () => {
  test("route by the trigger, then the session, then the first in the config", async () => {
    const model = await scriptedModel(["from the model"]);
    const [one, two] = [await receiver("one"), await receiver("two")];
    const rouse = await startRouse({
      agents: [model.agent, { id: "plain", type: "relay" }],
      channels: [one.channel, two.channel],
      sessions: [{ id: "side", agent: "plain", replyTo: "two" }],
      webhooks: [
        hook("a"),
        hook("b", { sessionId: "side" }),
        hook("c", { sessionId: "side", agent: "assistant", replyTo: [] }),
      ],
    });
    for (const to of ["a", "b", "c"]) await deliver(rouse, `to ${to}`, { to, id: to });
    await rouse.ended("webhook:a");
    expect((await rouse.ended("side", 2)).map(({ reply }) => reply)).toEqual(["to b", "from the model"]);
    expect([one.texts, two.texts]).toEqual([["from the model"], ["to b"]]);
  });

  test("an agent can stay silent, and a sender cannot silence the relay", async () => {
    const model = await scriptedModel(["[SILENT]", "All well.\nHEARTBEAT_OK\n", "NO_REPLY", "[SILENT] is a word"]);
    const out = await receiver();
    const rouse = await startRouse({
      agents: [model.agent],
      channels: [out.channel],
      webhooks: [hook(), hook("plain", { agent: "relay" })],
    });
    for (const text of numbered(4)) await deliver(rouse, text);
    expect((await rouse.ended(IN, 4)).map(({ status }) => status)).toEqual(["silent", "silent", "silent", "done"]);
    await deliver(rouse, "[SILENT]", { to: "plain", id: "1" });
    await rouse.ended("webhook:plain");
    expect(out.texts).toEqual(["[SILENT] is a word", "[SILENT]"]);
  });

  test("text past the limit is cut with a mark, and a payload past its limit is left out", async () => {
    const rouse = await startRouse({ webhooks: [hook()] });
    await deliver(rouse, "字".repeat(400_000), { id: "big" });
    const [message] = await rouse.ended(IN);
    expect(message.text).toHaveLength(100_000);
    expect(message.text).toMatch(/字… \[cut\]$/);
    expect((await rouse.api("GET", pathOf(message))).raw).toEqual({
      triggerType: "webhook",
      webhookId: "in",
      payloadOmitted: true,
    });
  });
});

describe("failures", () => {
  test("an unavailable agent keeps the message's place, however often it fails", async () => {
    const model = await scriptedModel([
      ...[429, 502, 503, 529, 521, 522, 523, 530, 520, 525, 526, 530].map((code) => () => status(code)),
      word,
    ]);
    const rouse = await startRouse({ agents: [model.agent], webhooks: [hook()] });
    for (const text of numbered(2)) await deliver(rouse, text);
    const messages = await outwait(rouse, IN, 2);
    expect(messages.map(({ reply }) => reply)).toEqual(["m0", "m1"]);
    expect(model.calls.map(word)).toEqual([...Array(13).fill("m0"), "m1"]);
  });

  test.each([
    [500, 5],
    [403, 5],
    [400, 1],
  ])("a %i is dead after %i attempts, and the queue moves on", async (code, attempts) => {
    const model = await scriptedModel((call) => (word(call) === "m0" ? status(code) : "fine"));
    const rouse = await startRouse({ agents: [model.agent], webhooks: [hook()] });
    for (const text of numbered(2)) await deliver(rouse, text);
    const [dead, done] = await outwait(rouse, IN, 2);
    expect([dead.status, dead.attempts.length, done.status]).toEqual(["dead", attempts, "done"]);
    expect(dead.error).toContain(String(code));
  });

  test("Retry-After is obeyed, and a wait ends in dead only at the retention limit", async () => {
    const out = await receiver("out", () => status(429, { "retry-after": "3600" }));
    const rouse = await startRouse({ alertTo: [], channels: [out.channel], webhooks: [hook()] });
    await deliver(rouse, "m0");
    await until(async () => (await rouse.messages(IN))[0].error);
    await rouse.advance(59 * MINUTE);
    expect(out.posts).toHaveLength(1);
    await rouse.advance(6 * DAY);
    await until(() => out.posts.length === 2);
    expect(await states(rouse)).toEqual(["replying"]);
    await rouse.advance(DAY);
    expect((await outwait(rouse, IN, 1))[0]).toMatchObject({ status: "dead", error: "HTTP 429: status 429" });
  });

  test("a long Retry-After on a 500 does not hold the queue", async () => {
    const model = await scriptedModel([() => status(500, { "retry-after": "2592000" }), "ok"]);
    const rouse = await startRouse({ agents: [model.agent] });
    await rouse.send("hello");
    await until(async () => (await rouse.messages())[0].error);
    await rouse.advance(5 * MINUTE);
    expect(await rouse.ended()).toMatchObject([{ status: "done" }]);
  });

  test("a job keeps one waiting run, also when a restart cuts off the run that was replaced", async () => {
    const model = await scriptedModel([() => gate().opened, () => status(503)]);
    const cron = [{ id: "job", schedule: "* * * * *", message: "go" }];
    const rouse = await startRouse({ agents: [model.agent], cron }, { now: "2030-01-01T00:00:01Z" });
    await rouse.tick();
    await rouse.advance(MINUTE, { hanging: ["Session cron:job"] });
    await until(() => model.calls.length === 1);
    await rouse.advance(MINUTE, { hanging: ["Session cron:job"] });
    await until(async () => (await states(rouse, "cron:job")).length === 2);
    await rouse.restart();
    expect(await rouse.ended("cron:job")).toMatchObject([{ status: "skipped" }]);
  });

  test("a failing channel repeats no turn, delays no turn or other channel, and keeps its order", async () => {
    let isDown = true;
    const model = await scriptedModel(word);
    const [bad, good] = [await receiver("bad", () => isDown && status(503)), await receiver("good")];
    const rouse = await startRouse({
      alertTo: [],
      agents: [model.agent],
      channels: [bad.channel, good.channel],
      webhooks: [hook("in", { replyTo: ["bad", "good"] })],
    });
    for (const text of numbered(5)) await deliver(rouse, text);
    await until(() => good.texts.length === 5);
    expect(await states(rouse)).toEqual(Array(5).fill("replying"));
    isDown = false;
    await outwait(rouse, IN, 5);
    expect([bad.texts, good.texts, model.calls.map(word)]).toEqual([numbered(5), numbered(5), numbered(5)]);
  });

  test("a restart during a turn counts as an attempt, and repeats the turn", async () => {
    const model = await scriptedModel([() => gate().opened, "second time"]);
    const rouse = await startRouse({ agents: [model.agent] });
    await rouse.send("hello");
    await until(() => model.calls.length === 1);
    await rouse.restart();
    const [{ reply, attempts }] = await rouse.ended();
    expect([reply, ...attempts.map(({ error }) => error)]).toEqual([
      "second time",
      "Rouse restarted during the call",
      undefined,
    ]);
  });

  test("a message that cannot be stored gets 503, and is accepted when it is sent again", async () => {
    const rouse = await startRouse({ webhooks: [hook()] });
    await rouse.faults({ storage: "Session" });
    expect(await deliver(rouse, "m0")).toMatchObject({ code: 503, error: { code: "storage_unavailable" } });
    await rouse.faults({});
    expect(await deliver(rouse, "m0")).toMatchObject({ code: 200, status: "accepted" });
  });

  test("a session whose alarm was lost resumes by the tick alone", async () => {
    const rouse = await startRouse({ webhooks: [hook("in", { sessionId: "pr:{payload.text}" })] });
    await rouse.faults({ alarms: "lost" });
    await deliver(rouse, "7");
    await until(async () => (await rouse.api("GET", "/api/sessions")).sessions.length === 1);
    await rouse.faults({});
    for (let minute = 0; minute < 16; minute++) {
      await rouse.advance(MINUTE);
      await rouse.tick();
    }
    expect(await rouse.ended("pr:7")).toMatchObject([{ status: "done" }]);
  });
});

describe("retry and skip", () => {
  test("retry sends a stored reply again without the agent, and only where it is missing", async () => {
    let refuses = true;
    const model = await scriptedModel(["once"]);
    const [bad, good] = [await receiver("bad", () => refuses && status(400)), await receiver("good")];
    const rouse = await startRouse({
      alertTo: [],
      agents: [model.agent],
      channels: [bad.channel, good.channel],
      webhooks: [hook("in", { replyTo: ["bad", "good"] })],
    });
    await deliver(rouse, "m0");
    const [dead] = await rouse.ended(IN);
    expect(dead).toMatchObject({ status: "dead", reply: "once", deliveries: [{ status: "dead" }, { status: "sent" }] });
    refuses = false;
    await rouse.api("POST", `${pathOf(dead)}/retry`);
    expect(await rouse.ended(IN)).toMatchObject([{ status: "done", error: null }]);
    expect([model.calls.length, bad.texts, good.texts]).toEqual([1, ["once"], ["once"]]);
    await expect(rouse.api("POST", `${pathOf(dead)}/retry`)).rejects.toThrow(/409.*this one is done/);
  });

  test("skip ends a running turn, and retry puts it at the back", async () => {
    const second = gate();
    const model = await scriptedModel([() => gate().opened, (call) => second.opened.then(() => word(call)), word]);
    const rouse = await startRouse({ agents: [model.agent] });
    for (const text of ["first", "second", "third"]) await rouse.send(text);
    await until(() => model.calls.length === 1);
    const [first] = await rouse.messages();
    const listed = async (status) =>
      (await rouse.api("GET", `/api/sessions/main/messages?status=${status}`)).messages.map(word);
    expect(await Promise.all(["running", "queued", "replying", "dead"].map(listed))).toEqual([
      ["first"],
      ["third", "second"],
      [],
      [],
    ]);
    expect(await rouse.api("POST", `${pathOf(first)}/skip`)).toMatchObject({ status: "skipped" });
    await rouse.api("POST", `${pathOf(first)}/retry`);
    second.open();
    expect((await rouse.ended("main", 3)).map(({ reply }) => reply)).toEqual(["second", "third", "first"]);
  });

  test("all messages of one state can be skipped and retried, across sessions", async () => {
    let isDown = true;
    const out = await receiver("out", () => isDown && status(503));
    const rouse = await startRouse({ channels: [out.channel], webhooks: [hook("in", { sessionId: "s:{payload.s}" })] });
    for (const [index, text] of numbered(6).entries()) await deliver(rouse, text, { s: index % 2 });
    await until(async () => (await rouse.api("GET", "/api/messages?status=replying")).messages.length === 6);
    expect(await rouse.api("POST", "/api/messages/skip", { status: "replying" })).toEqual({ count: 6 });
    isDown = false;
    expect(await rouse.api("POST", "/api/messages/retry", { status: "skipped", session: "s:1" })).toEqual({ count: 3 });
    await until(() => out.texts.length === 3);
    expect(out.texts).toEqual(["m1", "m3", "m5"]);
    expect(await states(rouse, "s:0")).toEqual(Array(3).fill("skipped"));
  });
});

describe("digests", () => {
  test("short texts stay whole beside a long one, and a dead digest is retried as one", async () => {
    let refuses = true;
    const out = await receiver("out", () => refuses && status(400));
    const rouse = await startRouse({ alertTo: [], channels: [out.channel], webhooks: [hook("in", { digest: "2m" })] });
    for (const [id, text] of ["short", "x".repeat(100_000), "last"].entries()) await deliver(rouse, text, { id });
    await rouse.advance(2 * MINUTE);
    const [leader, member] = await rouse.ended(IN, 3);
    expect(member).toMatchObject({ status: "dead", digestOf: leader.id });
    refuses = false;
    await rouse.api("POST", `${pathOf(member)}/retry`);
    expect((await rouse.ended(IN, 3)).map(({ status }) => status)).toEqual(["done", "done", "done"]);
    expect(out.texts).toEqual([`short\n\n${"x".repeat(99_980)}… [cut]\n\nlast`]);
  });
});

test("a budget holds messages until midnight, and keeps its last fifth for the owner", async () => {
  const model = await scriptedModel([() => status(503), "ok"]);
  const out = await receiver();
  const rouse = await startRouse(
    {
      timezone: "Asia/Tokyo",
      agents: [{ ...model.agent, budget: { turnsPerDay: 5 } }],
      channels: [out.channel],
      webhooks: [hook("in", { replyTo: [] })],
    },
    { now: "2030-01-01T14:00:00Z" },
  );
  for (const text of numbered(6)) await deliver(rouse, text);
  await until(() => out.texts.length === 1);
  expect(out.texts[0]).toMatch(/agent "assistant" is out of budget[\s\S]*2 messages are kept waiting/);
  expect(await states(rouse)).toEqual(["done", "done", "done", "done", "queued", "queued"]);
  await rouse.send("still there?");
  expect(await rouse.ended()).toMatchObject([{ status: "done", tokens: 15 }]);
  await rouse.advance(50 * MINUTE);
  expect(model.calls).toHaveLength(6);
  await rouse.advance(11 * MINUTE);
  await rouse.ended(IN, 6);
});

test("a token budget counts across sessions", async () => {
  const model = await scriptedModel(["ok"]);
  const rouse = await startRouse({ agents: [{ ...model.agent, budget: { tokensPerDay: 30 } }] });
  for (const session of ["a", "b"]) {
    await rouse.send("hello", session);
    await rouse.ended(session);
  }
  await rouse.send("hello", "c");
  expect(await until(async () => (await rouse.messages("c"))[0].error)).toBe(
    "today's budget is spent (30 of 30 tokens)",
  );
});

test("a repeat is known for the retention time; then the message, its event and its session go", async () => {
  const rouse = await startRouse({ retentionDays: 4, webhooks: [hook()] });
  const round = async () => {
    for (let minute = 0; minute < 15; minute++) {
      await rouse.advance(MINUTE);
      await rouse.tick();
    }
  };
  await rouse.faults({ kv: "stale" });
  await deliver(rouse, "m0");
  await until(async () => (await rouse.api("GET", "/api/events")).events.length === 1);
  await rouse.advance(3.9 * DAY);
  await round();
  expect((await deliver(rouse, "m0")).status).toBe("duplicate");
  await rouse.advance(0.1 * DAY);
  await round();
  expect(await rouse.messages(IN)).toEqual([]);
  expect((await rouse.api("GET", "/api/events")).events).toEqual([]);
  expect((await rouse.api("GET", "/api/sessions")).sessions).toEqual([]);
  expect((await rouse.api("GET", "/api/stats")).events["message:done"].times).toBe(1);
});
