import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { WebSocketServer } from "ws";
import { openclawGateway } from "../stand-ins/openclaw.ts";
import { runCli, startRouse, until } from "../support/rouse.ts";
import { laptop, never, replies, scriptedCommand, startNode, TOKEN } from "./node-support.ts";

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
