import { expect, test } from "vitest";
import { scriptedModel } from "../stand-ins/model.ts";
import { startRouse, until } from "../support/rouse.ts";
import { listen } from "../support/server.ts";
import { laptop, network, never, replies, scriptedCommand, startNode, TOKEN } from "./node-support.ts";

const isWaiting = (rouse) => until(async () => (await rouse.messages())[0].error?.includes("not connected"));

test("a node that is stopped mid-turn gives each reply once, in order, when it is back", async () => {
  const posts = [];
  const channel = await listen(async (request) => Response.json(posts.push((await request.json()).text)));
  const command = await scriptedCommand((input, count) => (count === 1 ? never : `did ${input}`));
  const rouse = await startRouse({
    agents: [laptop],
    channels: [{ id: "out", type: "webhook", url: channel.url }],
    webhooks: [
      { id: "in", provider: "bearer", secret: "hook-secret", sessionId: "main", messageTemplate: "{payload}" },
    ],
  });
  const deliver = (body) =>
    rouse.fetch("/webhook/in", { method: "POST", headers: { authorization: "Bearer hook-secret" }, body });
  const node = await startNode(rouse, command.args);
  await deliver("1");
  await until(() => command.runs.length);
  await node.stop();
  await until(() => command.runs[0].signal.aborted);
  await deliver("2");
  await deliver("3");
  await isWaiting(rouse);

  await startNode(rouse, command.args);
  await rouse.ended("main", 3);
  expect(posts).toEqual([1, 2, 3].map((number) => `did ⟦outside⟧${number}⟦/outside⟧`));
  const wasTold = command.runs.map(({ env }) => env.ROUSE_INSTRUCTIONS.includes("was interrupted"));
  expect(wasTold).toEqual([false, true, false, false]);
  const { events } = await rouse.api("GET", "/api/events?name=node:disconnected");
  expect(events).toMatchObject([{ data: { node: "macbook" } }]);
});

test("a result that is finished while the lid is closed is kept, and its session sleeps meanwhile", async () => {
  const command = await scriptedCommand(() => until(() => command.reply));
  const rouse = await startRouse({ agents: [laptop] });
  const wire = await network(rouse);
  const node = await startNode(rouse, [...command.args, "--url", wire.url]);
  await rouse.send("Think");
  await until(() => command.runs.length);
  wire.setUp(false);
  command.reply = "Thought";
  await until(() => node.stdout.includes("main: done"));
  await rouse.advance(60_000);
  await isWaiting(rouse);

  const before = (await rouse.usage()).NodeLink.requests;
  await rouse.advance(600_000);
  expect((await rouse.usage()).NodeLink.requests - before).toBeLessThanOrEqual(1);

  wire.setUp(true);
  expect(replies(await rouse.ended("main", 1))).toEqual(["Thought"]);
  expect(command.runs).toHaveLength(1);
});

test("a node that wakes ends a turn that its fallback has answered meanwhile", async () => {
  const command = await scriptedCommand(() => never);
  const model = await scriptedModel(["from the fallback"]);
  const rouse = await startRouse({
    agents: [
      { ...laptop, fallback: "spare" },
      { ...model.agent, id: "spare" },
    ],
  });
  const wire = await network(rouse);
  await startNode(rouse, [...command.args, "--url", wire.url]);
  await rouse.send("Think");
  await until(() => command.runs.length);
  wire.setUp(false);
  await rouse.advance(60_000);
  expect(replies(await rouse.ended())).toEqual(["from the fallback"]);
  expect(command.runs[0].signal.aborted).toBe(false);
  wire.setUp(true);
  await until(() => command.runs[0].signal.aborted);
});

test("a message that only waited for its node is not called a repeat", async () => {
  const command = await scriptedCommand(() => "ok");
  const rouse = await startRouse({ agents: [laptop] });
  await rouse.send("Think");
  await isWaiting(rouse);
  await startNode(rouse, command.args);
  await rouse.ended();
  expect(command.runs[0].env.ROUSE_INSTRUCTIONS).not.toContain("interrupted");
});

test("/stop ends OpenClaw's request, and a node's command even if the lid is closed at the time", async () => {
  const command = await scriptedCommand(() => never);
  const asked = [];
  const gateway = await listen((request) => asked.push(request) && never);
  const claw = { id: "claw", type: "openclaw", url: gateway.url, token: TOKEN };
  const rouse = await startRouse({ agents: [laptop, claw], sessions: [{ id: "side", agent: "claw" }] });
  await rouse.send("Think", "side");
  await until(() => asked.length);
  await rouse.send("/stop", "side");
  await until(() => asked[0].signal.aborted);

  const wire = await network(rouse);
  await startNode(rouse, [...command.args, "--url", wire.url]);
  await rouse.send("Think");
  await until(() => command.runs.length === 1);
  await rouse.send("/stop");
  await until(() => command.runs[0].signal.aborted);
  expect((await rouse.messages())[1].reply).toContain("It runs its own tools");

  await rouse.send("Think again");
  await until(() => command.runs.length === 2);
  wire.setUp(false);
  await rouse.advance(60_000);
  await rouse.send("/stop");
  wire.setUp(true);
  await until(() => command.runs[1].signal.aborted);
});

test("a turn goes on through a restart of the Worker, and runs once", async () => {
  const command = await scriptedCommand(() => until(() => command.reply));
  const rouse = await startRouse({ agents: [laptop] });
  await startNode(rouse, command.args);
  await rouse.send("Think");
  await until(() => command.runs.length);
  await rouse.restart();
  command.reply = "Thought";

  expect(replies(await rouse.ended("main", 1))).toEqual(["Thought"]);
  expect(command.runs).toHaveLength(1);
});

test("a command that fails, floods or hangs ends in a visible cause", async () => {
  const answers = {
    fail: () => new Response("out of credit", { status: 500 }),
    flood: () => "x".repeat(300_000),
    hang: () => never,
  };
  const command = await scriptedCommand((input) => answers[input]());
  const rouse = await startRouse({
    agents: [laptop, { ...laptop, id: "hasty", timeout: "2s" }],
    sessions: [{ id: "hang", agent: "hasty" }],
  });
  await startNode(rouse, command.args);
  const errorOf = async (name) => {
    await rouse.send(name, name);
    return until(async () => (await rouse.messages(name))[0].error);
  };

  expect(await errorOf("hang")).toContain("no answer within 2 s");
  await until(() => command.runs[0]?.signal.aborted);
  expect(await rouse.messages("hang")).toMatchObject([{ status: "dead" }]);
  expect(await errorOf("fail")).toContain("exited with code 3: out of credit");
  expect(await errorOf("flood")).toContain("more than 200000 characters");
});
