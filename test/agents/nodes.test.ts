import { once } from "node:events";
import { resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { WebSocketServer } from "ws";
import { openclawGateway } from "../stand-ins/openclaw.ts";
import { runCli, startRouse, until } from "../support/rouse.ts";
import { listen } from "../support/server.ts";
import { laptop, network, startNode, TOKEN } from "./node-support.ts";

const replies = (messages) => messages.map(({ reply }) => reply);
const never = new Promise(() => {});

/** A command whose runs the test sees and answers. */
async function scriptedCommand(answer) {
  const runs = [];
  const server = await listen(async (request) => {
    const run = { ...(await request.json()), signal: request.signal };
    const reply = await answer(run.input, runs.push(run));
    return reply instanceof Response ? reply : new Response(reply);
  });
  return { runs, args: ["--exec", `"${process.execPath}" "${resolve("test/stand-ins/command.mjs")}" ${server.url}`] };
}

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

test("a command gets the text untouched on its input, and no token", async () => {
  const command = await scriptedCommand((input) => input);
  const rouse = await startRouse({ agents: [{ ...laptop, instructions: "Be brief." }] });
  await startNode(rouse, command.args);
  const text = `$(echo a) "b" 日本語 ${"🙂".repeat(30_000)}`;
  await rouse.send(text);
  expect(replies(await rouse.ended("main", 1))).toEqual([text]);
  const { env } = command.runs[0];
  expect(env).toMatchObject({ ROUSE_SESSION_ID: "main", ROUSE_INSTRUCTIONS: expect.stringContaining("Be brief.") });
  expect(env).not.toHaveProperty("ROUSE_NODE_TOKEN");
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
  expect(await errorOf("fail")).toContain("exited with code 3: out of credit");
  expect(await errorOf("flood")).toContain("more than 200000 characters");
});

test("a node runs turns on its local OpenClaw, until another takes its name", async () => {
  const gateway = await openclawGateway();
  const rouse = await startRouse({ agents: [laptop] });
  const start = () => startNode(rouse, ["--openclaw", gateway.url], { OPENCLAW_GATEWAY_TOKEN: gateway.token });
  const first = await start();
  await rouse.send("One");
  await rouse.ended("main", 1);

  await start();
  expect(await first.exited).toBe(1);
  expect(first.stderr).toContain("took over");
  await rouse.send("Two");
  expect(replies(await rouse.ended("main", 2))).toEqual(["turn 1", "turn 2"]);
});

test("a node's token opens its own connection and emits events, and nothing else", async () => {
  const other = { id: "desk", type: "node", node: "desk", token: "desk-token-0123456789" };
  const rouse = await startRouse({ agents: [laptop, other] });
  const headers = { authorization: `Bearer ${TOKEN}` };
  const emit = { method: "POST", headers, body: JSON.stringify({ name: "backup:done", data: {} }) };
  expect((await rouse.fetch("/api/events", emit)).ok).toBe(true);
  expect((await rouse.fetch("/api/status", { headers })).status).toBe(401);

  const tryToConnect = (args, env) => rouse.cli(["connect", "desk", ...args], { env });
  const failure = (cause) => ({ code: 1, stderr: expect.stringContaining(cause) });
  expect(await tryToConnect(["--exec", "cat"], { ROUSE_NODE_TOKEN: TOKEN })).toMatchObject(failure("knows no node"));
  expect(await tryToConnect(["--exec", "cat"])).toMatchObject(failure("ROUSE_NODE_TOKEN is not set"));
  expect(await tryToConnect([])).toMatchObject(failure("--openclaw"));
});

test.each(['{"type": "event"}', "hello"])("a server that greets with %s is not taken for Rouse", async (greeting) => {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 }).on("connection", (peer) => peer.send(greeting));
  onTestFinished(() => server.close());
  await once(server, "listening");
  const args = ["connect", "macbook", "--exec", "cat", "--url", `http://127.0.0.1:${server.address().port}`];
  expect(await runCli(args, { env: { ROUSE_NODE_TOKEN: TOKEN } })).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^rouse: .* does not answer like Rouse; check --url\n$/),
  });
});

test("an --openclaw without its scheme is named as the mistake", async () => {
  const { stderr } = await runCli(["connect", "macbook", "--openclaw", "localhost:1"]);
  expect(stderr).toBe('rouse: "localhost:1" is not a URL; start it with https:// or http://\n');
});

test("a node that is replaced mid-turn stops its command before the other machine runs it", async () => {
  let wasStopped: boolean;
  const first = await scriptedCommand(() => never);
  const second = await scriptedCommand(() => {
    wasStopped = first.runs[0].signal.aborted;
    return "from the second";
  });
  const rouse = await startRouse({ agents: [laptop] });
  const replaced = await startNode(rouse, first.args);
  await rouse.send("hello");
  await until(() => first.runs.length === 1);
  await startNode(rouse, second.args);
  expect(replies(await rouse.ended())).toEqual(["from the second"]);
  expect(wasStopped).toBe(true);
  expect(await replaced.exited).toBe(1);
});

test("a node that connects is no problem any more, though its fallback has left nothing waiting", async () => {
  const rouse = await startRouse({ agents: [{ ...laptop, fallback: "relay" }] });
  const problems = async () => (await rouse.api("GET", "/api/status")).problems.length;
  await rouse.send("Hello");
  await until(problems);
  await rouse.tick();
  await rouse.advance(0);
  expect(await problems()).toBe(1);
  await startNode(rouse, (await scriptedCommand(() => "ok")).args);
  await until(async () => (await problems()) === 0);
});
