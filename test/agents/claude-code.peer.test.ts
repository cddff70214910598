import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join, resolve } from "node:path";
import { pipeline } from "node:stream";
import { expect, onTestFinished, test } from "vitest";
import { decide, requests } from "../approvals/support.ts";
import { npmProgram } from "../support/peers.ts";
import { startRouse, tempDir, until } from "../support/rouse.ts";
import { listen } from "../support/server.ts";
import { laptop, startNode } from "./node-support.ts";

const blocksOf = ({ content }) => (typeof content === "string" ? [{ type: "text", text: content }] : content);

/** The model creates the file that the last order names, or lists the orders that it can see. */
function answerTo({ messages, tools = [] }) {
  const blocks = messages.filter(({ role }) => role === "user").flatMap(blocksOf);
  const ordersIn = ({ text = "" }) => [...text.matchAll(/ORDER (\w+)/g)].map(([, name]) => name);
  const orders = blocks.flatMap(ordersIn);
  const last = blocks.findLast((block) => block.type === "tool_result" || ordersIn(block).length);
  if (!tools.length || !last) return { text: "Nothing." };
  if (last.type === "tool_result") return { text: last.is_error ? "Not created." : "Created." };
  if (orders.at(-1) === "recall") return { text: orders.join(" ") };
  return { text: "Let me create it.", input: { command: `touch ${orders.at(-1)}`, description: "Create the file" } };
}

function* eventsFor({ text, input }, model) {
  const id = crypto.randomUUID().replaceAll("-", "");
  const usage = { input_tokens: 1000, output_tokens: 100 };
  yield {
    type: "message_start",
    message: { id: `msg_${id}`, type: "message", role: "assistant", model, content: [], usage },
  };
  const blocks = [
    [
      { type: "text", text: "" },
      { type: "text_delta", text },
    ],
    [
      { type: "tool_use", id: `toolu_${id}`, name: "Bash", input: {} },
      { type: "input_json_delta", partial_json: JSON.stringify(input) },
    ],
  ];
  for (const [index, [content_block, delta]] of blocks.slice(0, input ? 2 : 1).entries()) {
    yield { type: "content_block_start", index, content_block };
    yield { type: "content_block_delta", index, delta };
    yield { type: "content_block_stop", index };
  }
  yield { type: "message_delta", delta: { stop_reason: input ? "tool_use" : "end_turn" }, usage };
  yield { type: "message_stop" };
}

const startModel = () =>
  listen(async (request) => {
    if (new URL(request.url).pathname !== "/v1/messages") return new Response(null, { status: 404 });
    const body = await request.json();
    const events = [...eventsFor(answerTo(body), body.model)];
    const text = events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");
    return new Response(text, { headers: { "content-type": "text/event-stream" } });
  });

/** Where the system allows it, the program gets a network in which it can reach nothing but this port. */
async function offline(program, port) {
  if (spawnSync("unshare", ["-rn", "ip", "link", "set", "lo", "up"]).status !== 0) return program;
  const path = join(tempDir(), "model");
  const bridge = createServer((near) => pipeline(near, connect(port, "127.0.0.1"), near, () => {}));
  await once(bridge.listen(path), "listening");
  onTestFinished(() => void bridge.close());
  return `unshare -rn node "${resolve("test/stand-ins/offline.mjs")}" ${port} ${path} ${program}`;
}

test("Claude Code runs a command only after Approve, and remembers the conversation after a kill", async () => {
  const adapter = npmProgram("claude-agent-acp", "@agentclientprotocol/claude-agent-acp@0.117.1");
  const [model, folder] = [await startModel(), tempDir()];
  const env = {
    HOME: tempDir(),
    ANTHROPIC_BASE_URL: model.url,
    ANTHROPIC_API_KEY: "a-made-up-key",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  };
  const args = ["--acp", await offline(adapter, model.port), "--cwd", folder];
  const rouse = await startRouse({ agents: [{ ...laptop, budget: { usdPerDay: 5 } }] });
  const node = await startNode(rouse, args, env);
  const exists = (name) => existsSync(join(folder, name));
  const requestFor = async (name) => {
    await rouse.send(`ORDER ${name}`);
    const [request] = await requests(rouse);
    expect(request.shown.fields[0]).toEqual({ label: "Command", value: `touch ${name}` });
    expect(exists(name)).toBe(false);
    return request;
  };

  await decide(rouse, await requestFor("approved"));
  expect(await rouse.ended()).toMatchObject([{ reply: "Created." }]);
  await decide(rouse, await requestFor("denied"), false);
  await rouse.ended("main", 2);
  const revised = await requestFor("revised");
  await decide(rouse, revised, false, "ORDER recall");
  expect((await rouse.ended("main", 3))[2].reply).toBe("approved denied revised recall");
  await rouse.send("ORDER recall");
  await rouse.ended("main", 4);

  await node.stop("SIGKILL");
  await startNode(rouse, args, env);
  await rouse.send("ORDER recall");
  const messages = await rouse.ended("main", 5);
  expect(messages[4].reply).toBe("approved denied revised recall recall recall");
  expect(["approved", "denied", "revised"].map(exists)).toEqual([true, false, false]);
  // The agent's running total goes on after a restart, and must not be counted again.
  const costs = messages.map(({ costUsd }) => costUsd);
  expect(Math.min(...costs)).toBeGreaterThan(0);
  expect(costs[4]).toBeLessThan(costs[0] + costs[1] + costs[2]);

  await requestFor("stopped");
  await rouse.send("/stop");
  await until(async () => (await rouse.messages())[5].costUsd > 0);
  expect(exists("stopped")).toBe(false);
}, 600_000);
