import { expect, test } from "vitest";
import { startMailbox } from "../stand-ins/google-mailbox.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { deliver, hook, numbered, pathOf, receiver, status } from "../support/receiver.ts";
import { startRouse, until } from "../support/rouse.ts";

const IN = "webhook:in";
const problems = async (rouse) => (await rouse.api("GET", "/api/status")).problems;

test("a waiting message goes to its hook's new agent, and the old one is not said to have recovered", async () => {
  const [broken, working, alerts] = [
    await scriptedModel([() => status(401)]),
    await scriptedModel(["new"]),
    await receiver(),
  ];
  const configWith = (id, model) => ({
    agents: [
      { id: "first", type: "relay" },
      { ...model.agent, id },
    ],
    channels: [alerts.channel],
    webhooks: [hook("in", { agent: id, replyTo: [] })],
  });
  const rouse = await startRouse(configWith("old", broken));
  await deliver(rouse, "m0");
  await until(() => alerts.texts.length === 1);
  await rouse.restart({ config: configWith("new", working) });
  await rouse.tick();
  expect(await rouse.ended(IN)).toMatchObject([{ status: "done", agent: "new", reply: "new" }]);
  await until(async () => (await problems(rouse)).length === 0);
  await rouse.advance(0);
  expect(alerts.texts).toEqual([expect.stringContaining('agent "old" is not set up right')]);
});

test("replies that wait for a renamed channel go there in order, and one that has them gets none twice", async () => {
  const [down, mended, other] = [await receiver("a", () => status(401)), await receiver("a2"), await receiver("b")];
  const configWith = (...channels) => ({
    alertTo: [],
    channels,
    webhooks: [hook("in", { replyTo: channels.map(({ id }) => id) })],
  });
  const rouse = await startRouse(configWith(down.channel, other.channel));
  for (const text of numbered(3)) await deliver(rouse, text);
  await until(async () => (await rouse.messages(IN))[2].deliveries[1]?.status === "sent");
  await rouse.restart({ config: configWith(mended.channel, { ...other.channel, id: "b2" }) });
  await deliver(rouse, "m3");
  await rouse.ended(IN, 4);
  expect([mended.texts, other.texts]).toEqual([numbered(4), numbered(4)]);
  await until(async () => (await problems(rouse)).length === 0);
});

test("a waiting mail follows its own rule, wherever that now stands", async () => {
  const broken = await scriptedModel([() => status(401)]);
  const agents = [broken.agent, { id: "echo", type: "relay" }, { id: "other", type: "relay" }];
  const { google, rouse, poll, reconfigure } = await startMailbox(
    { rules: [{ from: "sender", agent: "assistant" }] },
    { config: { agents } },
  );
  google.receive();
  await poll();
  await until(() => broken.calls.length > 0);
  await reconfigure({
    rules: [
      { from: "boss", agent: "other" },
      { from: "sender", agent: "echo" },
    ],
  });
  await rouse.tick();
  expect(await rouse.ended("gmail:inbox")).toMatchObject([{ status: "done", agent: "echo" }]);
});

test("a retry follows today's config, or the agent and channels that it names", async () => {
  const refusing = await scriptedModel([() => status(400)]);
  const [bad, good] = [await receiver("bad", () => status(400)), await receiver("good")];
  const configWith = (agent) => ({
    alertTo: [],
    agents: [refusing.agent],
    channels: [bad.channel, good.channel],
    webhooks: [hook("in", { agent })],
  });
  const rouse = await startRouse(configWith("assistant"));
  for (const text of numbered(2)) await deliver(rouse, text);
  const [first, second] = await rouse.ended(IN, 2);
  await expect(rouse.api("POST", `${pathOf(first)}/retry`, { agent: "rely" })).rejects.toThrow(/400.*did you mean/);
  expect((await rouse.cli(["messages", "retry", first.id, "--agent", "relay", "--reply-to", "good"])).code).toBe(0);
  await until(() => good.texts.length === 1);

  await rouse.restart({ config: configWith("relay") });
  await rouse.api("POST", `${pathOf(second)}/retry`);
  await until(async () => (await rouse.messages(IN))[1].deliveries[0]?.status === "dead");
  expect((await rouse.cli(["messages", "retry", "--status", "dead", "--reply-to", "good"])).stdout).toContain(
    "1 message",
  );
  await rouse.ended(IN, 2);
  expect([good.texts, refusing.calls.length]).toEqual([numbered(2), 2]);
});

test("a session's template with a value missing gives the trigger's own session, and a warning", async () => {
  const rouse = await startRouse({ webhooks: [hook("in", { sessionId: "pr:{payload.number}" })] });
  const sessions = [];
  for (const [id, number] of [undefined, null, "", 0].entries())
    sessions.push((await deliver(rouse, "m", { id, number })).sessionId);
  expect(sessions).toEqual([IN, IN, IN, "pr:0"]);
  for (const { warnings } of await rouse.ended(IN, 3))
    expect(warnings).toEqual([expect.stringContaining("{payload.number} has no value")]);
});

test("a channel that points at Rouse's own hook comes to rest, with a problem and an alert", async () => {
  const alerts = await receiver("alerts");
  const rouse = await startRouse({});
  const loop = { id: "loop", type: "webhook", url: `${rouse.url}/webhook/in/hook-secret` };
  await rouse.restart({
    config: {
      alertTo: ["loop", "alerts"],
      channels: [loop, alerts.channel],
      webhooks: [hook("in", { provider: "url" })],
    },
  });
  await rouse.fetch("/webhook/in/hook-secret", { method: "POST", body: '{"text":"round"}' });
  await until(() => alerts.texts.length > 0);
  await rouse.advance(3_600_000);
  expect((await rouse.messages(IN)).map(({ status }) => status)).toEqual(["done", "done", "done", "dead"]);
  expect(await problems(rouse)).toMatchObject([{ subject: "channel:loop", cause: expect.stringContaining("loop") }]);
});

test("a reply that one channel has and another lacks reaches the one that replaces them both", async () => {
  const [has, lacks, fresh] = [await receiver("a"), await receiver("b", () => status(401)), await receiver("b2")];
  const configWith = (...channels) => ({
    alertTo: [],
    channels,
    webhooks: [hook("in", { replyTo: channels.map(({ id }) => id) })],
  });
  const rouse = await startRouse(configWith(has.channel, lacks.channel));
  await deliver(rouse, "m0");
  await until(
    async () => (await rouse.messages(IN))[0].deliveries[0]?.status === "sent" && (await problems(rouse)).length > 0,
  );
  await rouse.restart({ config: configWith(fresh.channel) });
  await rouse.tick();
  await rouse.ended(IN);
  expect([has.texts, fresh.texts]).toEqual([["m0"], ["m0"]]);
});
