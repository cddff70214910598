import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";
import { type Order, PING_INTERVAL, REPLACED, SILENCE_LIMIT } from "../../agents/node/protocol.ts";
import { backoffMs } from "../../durable/retry.ts";
import { RouseError } from "../../lib/errors.ts";
import { SECOND } from "../../lib/time.ts";
import { print } from "../output.ts";
import { type Runner, Tasks } from "./tasks.ts";

interface Address {
  url: string;
  node: string;
  token: string;
}

const MAX_WAIT = 15 * SECOND;

/** Stays connected until it is stopped, refused or replaced. */
export async function serveNode({ url, node, token }: Address, runner: Runner): Promise<never> {
  let socket: WebSocket;
  let failures = 0;
  const tasks = new Tasks(runner, (result) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(result));
  });
  process.on("exit", () => tasks.stop());
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(0));

  try {
    for (;;) {
      socket = new WebSocket(`${url}/node/${encodeURIComponent(node)}`, {
        headers: { authorization: `Bearer ${token}` },
        handshakeTimeout: PING_INTERVAL,
      });
      socket.on("open", () => {
        failures = 0;
        print(`Connected to ${url} as "${node}".`);
      });
      const cause = await untilLost(socket, node, tasks);
      if (++failures === 1) print(`Not connected (${cause}). Trying again until it works.`);
      await sleep(Math.min(backoffMs(failures), MAX_WAIT));
    }
  } finally {
    tasks.stop();
  }
}

/** Obeys the socket and keeps it alive. Resolves with why it ended, or rejects when trying again cannot help. */
function untilLost(socket: WebSocket, node: string, tasks: Tasks): Promise<string> {
  let lastHeard = Date.now();
  // The wall clock runs on while the machine sleeps, so the first beat after waking drops the dead connection.
  const heartbeat = setInterval(() => {
    if (Date.now() - lastHeard > SILENCE_LIMIT) socket.terminate();
    else if (socket.readyState === WebSocket.OPEN) socket.send("ping");
  }, PING_INTERVAL);

  return new Promise<string>((resolve, reject) => {
    socket.on("message", (data) => {
      lastHeard = Date.now();
      if (String(data) === "pong") return;
      const order = readOrder(String(data));
      if (order) return tasks.obey(order);
      // An OpenClaw gateway has the same default port, and also takes WebSockets.
      reject(new RouseError("not_rouse", `${socket.url} does not answer like Rouse`, { fix: "check --url" }));
      socket.terminate();
    });
    socket.on("error", (error: NodeJS.ErrnoException) => resolve(error.code ?? error.message));
    socket.on("unexpected-response", (_, { statusCode }) => {
      if (statusCode !== 401) resolve(`HTTP ${statusCode}`);
      const fix = "check the name, --url and ROUSE_NODE_TOKEN against the agent's node and token";
      reject(new RouseError("unauthorized", `the Worker knows no node "${node}" with this token`, { fix }));
      socket.terminate();
    });
    socket.on("close", (code) => {
      if (code !== REPLACED) resolve("the connection was lost");
      const fix = "give each machine a node of its own";
      reject(new RouseError("replaced", `another rouse connect took over the node "${node}"`, { fix }));
    });
  }).finally(() => clearInterval(heartbeat));
}

function readOrder(text: string): Order | undefined {
  try {
    const order = JSON.parse(text);
    return ["run", "cancel"].includes(order.type) ? order : undefined;
  } catch {
    return undefined;
  }
}
