import { expect, test } from "vitest";
import { scriptedModel } from "../stand-ins/model.ts";
import { deliver, gate, hook, numbered, pathOf, receiver, status } from "../support/receiver.ts";
import { startRouse, until } from "../support/rouse.ts";

const IN = "webhook:in";
const statusOf = (rouse) => rouse.api("GET", "/api/status");

test("a dead message is a problem until it is retried or dismissed, and totals count each message and token once", async () => {
  let refuses = true;
  const [model, alerts] = [await scriptedModel(["ok"]), await receiver("alerts")];
  const out = await receiver("out", () => refuses && status(400));
  const rouse = await startRouse({
    agents: [model.agent],
    channels: [alerts.channel, out.channel],
    webhooks: [hook("in", { replyTo: "out" })],
  });
  for (const text of numbered(3)) await deliver(rouse, text);
  const [first] = await rouse.ended(IN, 3);
  refuses = false;
  await deliver(rouse, "later");
  await until(() => alerts.texts.length === 2);
  expect(await statusOf(rouse)).toMatchObject({
    ok: false,
    problems: [{ subject: "channel:out", kind: "dead", dead: 3 }],
  });

  expect(await rouse.api("POST", `${pathOf(first)}/skip`)).toMatchObject({ status: "skipped" });
  expect(await rouse.api("POST", "/api/messages/retry", { status: "dead" })).toEqual({ count: 2 });
  await until(async () => (await statusOf(rouse)).ok);
  await rouse.advance(0);
  const counts = { done: 3, skipped: 1, dead: 0, tokens: 60 };
  expect(await rouse.api("GET", "/api/stats")).toMatchObject({
    days: [counts],
    triggers: { [IN]: counts },
    unfinished: 0,
  });
});

test("a dead message of a channel that has since been renamed can be dismissed", async () => {
  const out = await receiver("old", () => status(400));
  const rouse = await startRouse({ alertTo: [], channels: [out.channel], webhooks: [hook()] });
  await deliver(rouse, "m0");
  await until(async () => !(await statusOf(rouse)).ok);
  await rouse.restart({ config: { alertTo: [], channels: [{ ...out.channel, id: "new" }] } });
  await rouse.api("POST", "/api/messages/skip", { status: "dead" });
  await until(async () => (await statusOf(rouse)).ok);
});

test("an agent that keeps timing out is a problem before its message is dead", async () => {
  const model = await scriptedModel(() => gate().opened);
  const rouse = await startRouse({ agents: [{ ...model.agent, timeout: "300ms" }] });
  await rouse.send("hello");
  const [problem] = await until(async () => (await statusOf(rouse)).problems.length > 0 && statusOf(rouse)).then(
    ({ problems }) => problems,
  );
  expect(problem).toMatchObject({
    subject: "agent:assistant",
    kind: "unavailable",
    cause: expect.stringContaining("no answer"),
    waiting: 1,
  });
});

test("what cannot work is off, a one-time job that has run is finished, and a new job has no last result", async () => {
  const job = (id, more) => ({ id, schedule: "@daily", message: "go", ...more });
  const once = (id, at) => job(id, { schedule: undefined, at });
  const config = {
    skills: [{ id: "dice", type: "custom" }],
    cron: [once("past", "2020-01-01"), once("soon", "2031-01-01T08:00")],
  };
  const rouse = await startRouse({ ...config, agents: [{ id: "gone", type: "relay" }] }, { now: "2031-01-01T07:00Z" });
  for (const added of [job("orphan", { agent: "gone" }), job("again")]) await rouse.api("POST", "/api/cron", added);
  await rouse.api("POST", "/api/cron/again/trigger");
  await rouse.advance(2 * 3_600_000);
  await rouse.api("DELETE", "/api/cron/again");
  await rouse.api("POST", "/api/cron", job("again"));
  await rouse.restart({ config });
  const { ok, triggers, skills } = await statusOf(rouse);
  expect(ok).toBe(false);
  expect([...triggers, ...skills].map(({ id, state, last }) => [id, state, last?.status])).toEqual([
    ["past", "off", undefined],
    ["soon", "finished", "done"],
    ["again", "ok", undefined],
    ["orphan", "off", undefined],
    ["dice", "off", undefined],
  ]);
});

test("the bus hears of a session's first turn while it runs, and of the messages behind it", async () => {
  const model = await scriptedModel(() => gate().opened);
  const rouse = await startRouse({ agents: [model.agent] });
  // The gate answers after the session's first report.
  await rouse.faults({ held: "acquire" });
  const brief = async () => (await rouse.api("GET", "/api/messages?brief=true")).messages.map(({ status }) => status);
  await rouse.send("first");
  await expect.poll(brief, { timeout: 30_000 }).toEqual(["queued"]);
  await rouse.faults({});
  await until(() => model.calls.length === 1);
  await rouse.send("second");
  await expect.poll(brief, { timeout: 30_000 }).toEqual(["queued", "running"]);
});
