import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join, resolve } from "node:path";
import { onTestFinished } from "vitest";
import { tempDir, until } from "../support/rouse.ts";
import { listen } from "../support/server.ts";

export const TOKEN = "node-token-0123456789";
export const laptop = { id: "laptop", type: "node", node: "macbook", token: TOKEN };

export async function startNode(rouse, args, env = {}) {
  const node = await rouse.spawnCli(["connect", "macbook", ...args], { env: { ROUSE_NODE_TOKEN: TOKEN, ...env } });
  await until(() => node.stdout.includes("Connected"));
  return node;
}

/** The scripted coding agent. `logged` lists the values of one field of its log. */
export function codingAgent(env = {}) {
  const [folder, HOME] = [tempDir(), tempDir()];
  const command = `exec "${process.execPath}" "${resolve("test/stand-ins/acp-agent.mjs")}"`;
  const log = join(folder, "log");
  const entries = () => (existsSync(log) ? readFileSync(log, "utf8").split("\n").filter(Boolean) : []);
  return {
    folder,
    connect: (rouse, ...args) => startNode(rouse, ["--acp", command, "--cwd", folder, ...args], { HOME, ...env }),
    logged: (field) => entries().flatMap((line) => JSON.parse(line)[field] ?? []),
  };
}

/** The network between a node and the Worker. While it is down nothing passes, and the Worker sees no close. */
export async function network(rouse) {
  const links = [];
  let up = true;
  const server = createServer((near) => {
    if (!up) return near.destroy();
    const far = connect(Number(new URL(rouse.url).port), "127.0.0.1");
    for (const socket of [near, far]) socket.on("error", () => {});
    near.pipe(far).pipe(near);
    links.push({ near, far });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    for (const { far } of links) far.destroy();
  });
  const setUp = (value) => {
    up = value;
    if (!up) for (const { near } of links) near.unpipe().destroy();
  };
  return { url: `http://127.0.0.1:${server.address().port}`, setUp };
}

export const replies = (messages) => messages.map(({ reply }) => reply);
export const never = new Promise(() => {});

/** A command whose runs the test sees and answers. */
export async function scriptedCommand(answer) {
  const runs = [];
  const server = await listen(async (request) => {
    const run = { ...(await request.json()), signal: request.signal };
    const reply = await answer(run.input, runs.push(run));
    return reply instanceof Response ? reply : new Response(reply);
  });
  return { runs, args: ["--exec", `"${process.execPath}" "${resolve("test/stand-ins/command.mjs")}" ${server.url}`] };
}
