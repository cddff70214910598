import { expect, test } from "vitest";
import { scriptedModel } from "../stand-ins/model.ts";
import { deliver, deliverAll, gate, hook, numbered, receiver, status } from "../support/receiver.ts";
import { startRouse, until } from "../support/rouse.ts";
import { spent } from "../support/usage.ts";

async function all(rouse, query) {
  const found = [];
  for (let cursor = ""; cursor !== null; ) {
    const page = await rouse.api("GET", `/api/messages?${new URLSearchParams({ ...query, cursor })}`);
    if (query.limit) expect(page.messages.length).toBeLessThanOrEqual(query.limit);
    found.push(...page.messages);
    cursor = page.nextCursor;
  }
  return found;
}

test("search finds all the words, in any session, state, case and script, and takes none as a pattern", async () => {
  const model = await scriptedModel(({ text }) => (text.includes("slow") ? gate().opened : "Umbrella needed"));
  const rouse = await startRouse({ agents: [model.agent], webhooks: [hook("in", { sessionId: "s:{payload.s}" })] });
  const texts = ["PR #4711 in KÖLN", "ΟΔΥΣΣΕΥΣ Straße", "明天有雨", "100% a_b", `${"x".repeat(1900)} needle`];
  for (const [id, text] of texts.entries()) await deliver(rouse, text, { id, s: id });
  for (const text of numbered(15, "slow köln ")) await deliver(rouse, text, { id: `busy${text.slice(10)}`, s: "busy" });
  await deliver(rouse, "slow rain", { id: "r", s: "few" });
  await until(async () => {
    const { triggers, unfinished } = await rouse.api("GET", "/api/stats");
    return triggers["webhook:in"]?.done === 5 && unfinished === 16;
  });
  const cases = {
    "4711 köln": 1,
    οδυσσευς: 1,
    STRASSE: 1,
    STRAẞE: 1,
    有雨: 1,
    "%": 1,
    a_b: 1,
    "a%b": 0,
    ".*": 0,
    needle: 1,
    "umbrella pr": 1,
    köln: 16,
    "slow RAIN": 1,
    "' OR 1=1 --": 0,
    '"rain" \\ \0 [a-z] ?': 0,
  };
  for (const brief of ["true", "false"]) {
    for (const [q, count] of Object.entries(cases))
      expect(await all(rouse, { q, brief, limit: 4 }), q).toHaveLength(count);
  }
  expect((await rouse.cli(["messages", "search", "#4711", "köln"])).stdout).toContain("webhook:in:0");
});

test("lists reach the matches behind many sessions and retries, and a brief one costs one call", async () => {
  let refusal = 400;
  const out = await receiver("out", ({ text }) => (text === "stays" ? status(400) : refusal && status(refusal)));
  const rouse = await startRouse({
    alertTo: [],
    channels: [out.channel],
    webhooks: [hook("in", { sessionId: "s:{payload.text}" })],
  });
  const today = async () => (await rouse.api("GET", "/api/stats")).days[0] ?? {};
  await deliver(rouse, "stays");
  await rouse.ended("s:stays");
  await deliverAll(rouse, numbered(30));
  await until(async () => (await today()).dead === 31);
  expect(await rouse.api("POST", "/api/messages/retry", { status: "dead", dryRun: true })).toEqual({ count: 31 });

  refusal = 503;
  for (const text of numbered(30))
    await rouse.api("POST", "/api/messages/retry", { status: "dead", session: `s:${text}` });
  await until(async () => (await rouse.api("GET", "/api/status")).problems.some(({ waiting }) => waiting === 30));
  expect(await rouse.api("GET", "/api/stats")).toMatchObject({ unfinished: 30, days: [{ dead: 1, done: 0 }] });
  for (const brief of ["true", "false"]) {
    expect((await rouse.api("GET", `/api/messages?status=dead&limit=25&brief=${brief}`)).messages).toMatchObject([
      { text: "stays" },
    ]);
    expect(await all(rouse, { status: "replying", limit: 25, brief })).toHaveLength(30);
  }
  const sessionCalls = async () => (await rouse.usage()).Session.requests - (await rouse.usage()).Session.alarms;
  await rouse.faults({ alarms: "lost" });
  await rouse.advance(0);
  const cost = async () => {
    const before = await sessionCalls();
    const { requests } = await spent(rouse, async () => {
      for (const query of ["", "status=replying", "status=dead"])
        await rouse.api("GET", `/api/messages?brief=true&${query}`);
    });
    return [requests, (await sessionCalls()) - before];
  };
  // The sessions' last reports would be counted too.
  await expect.poll(cost, { timeout: 30_000 }).toEqual([3, 0]);
  const { sessions } = await rouse.api("GET", "/api/sessions?order=latest&limit=3");
  expect(sessions.map(({ id }) => id)).not.toContain("s:stays");
});

test("a brief list takes one call, however many sessions have a backlog, and has the newest of them all", async () => {
  const model = await scriptedModel(() => gate().opened);
  const out = await receiver("out", () => status(429, { "retry-after": "86400" }));
  const sessionId = "s:{payload.s}";
  const rouse = await startRouse({
    alertTo: [],
    agents: [model.agent],
    channels: [out.channel],
    webhooks: [hook("in", { sessionId }), hook("echo", { sessionId, agent: "relay" })],
  });
  for (const s of numbered(6)) {
    await deliver(rouse, "reply", { to: "echo", id: s, s });
    await Promise.all(numbered(15, s).map((text) => deliver(rouse, text, { s })));
  }
  await deliver(rouse, "the newest", { s: "z" });
  const counts = { running: 7, replying: 6, queued: 6 * 14 };
  for (const [state, count] of Object.entries(counts))
    await until(async () => (await all(rouse, { status: state, brief: true, limit: 25 })).length === count);

  for (const [state, count] of Object.entries(counts)) {
    const list = async () => {
      const { messages } = await rouse.api("GET", `/api/messages?brief=true&limit=25&status=${state}`);
      expect(messages, state).toHaveLength(Math.min(count, 25));
    };
    // The sessions' last reports would be counted too.
    await expect.poll(async () => (await spent(rouse, list)).requests, { timeout: 30_000 }).toBe(1);
  }
  const { messages } = await rouse.api("GET", "/api/messages?brief=true&limit=2");
  expect(messages).toMatchObject([{ text: "the newest" }, { chatId: "s:m5" }]);
});
