import type WebSocket from "ws";
import {
  type Order,
  PICTURES_HEADER,
  PING_INTERVAL,
  REPLACED,
  REQUESTS_HEADER,
  type Report,
  SILENCE_LIMIT,
} from "../../agents/node/protocol.ts";
import { backoffMs } from "../../durable/retry.ts";
import { RouseError } from "../../lib/errors.ts";
import { reconnecting } from "../../lib/reconnect.ts";
import { SECOND } from "../../lib/time.ts";
import { print } from "../output.ts";
import { openSocket } from "../socket.ts";
import { type Runner, Tasks } from "./tasks.ts";

interface NodeSettings {
  url: string;
  node: string;
  token: string;
  takesPictures: boolean;
}

const MAX_WAIT = 15 * SECOND;

/** Stays connected until it is stopped, refused or replaced. */
export function serveNode({ url, node, token, takesPictures }: NodeSettings, runner: Runner): Promise<never> {
  return new Promise((_, reject) => {
    let attempt: WebSocket;
    let cause: string | undefined;
    const unsent: Report[] = [];
    const tasks = new Tasks(runner, send);

    /** The Worker asks again for any other report that it has missed. */
    function send(report: Report): void {
      if ("lateCostUsd" in report && attempt.readyState !== attempt.OPEN) unsent.push(report);
      else socket.send(JSON.stringify(report));
    }

    function giveUp(code: string, message: string, fix: string): void {
      socket.stop();
      tasks.stop();
      reject(new RouseError(code, message, { fix }));
    }

    function open(): WebSocket {
      cause = undefined;
      const requests = tasks.openRequests();
      const headers = { [REQUESTS_HEADER]: requests.join(" "), ...(takesPictures && { [PICTURES_HEADER]: "yes" }) };
      attempt = openSocket(`${url}/node/${encodeURIComponent(node)}`, token, headers);
      attempt.on("open", () => {
        // A request may have closed during the handshake.
        for (const id of requests) if (!tasks.openRequests().includes(id)) send({ closed: id });
        for (const report of unsent.splice(0)) send(report);
        socket.resetFailures();
        print(`Connected to ${url} as "${node}".`);
      });
      attempt.on("error", (error: NodeJS.ErrnoException) => {
        cause ??= error.code ?? error.message;
      });
      attempt.on("unexpected-response", (_, { statusCode }) => {
        cause = `HTTP ${statusCode}`;
        if (statusCode !== 401) return attempt.terminate();
        const fix = "check the name, --url and ROUSE_NODE_TOKEN against the agent's node and token";
        giveUp("unauthorized", `the Worker knows no node "${node}" with this token`, fix);
      });
      return attempt;
    }

    const socket = reconnecting({
      open,
      pingMs: PING_INTERVAL,
      silenceMs: SILENCE_LIMIT,
      pauseMs: (failures) => Math.min(backoffMs(failures), MAX_WAIT),
      onMessage(text) {
        const order = readOrder(text);
        if (order) return tasks.obey(order);
        // An OpenClaw gateway has the same default port, and also takes WebSockets.
        giveUp("not_rouse", `${attempt.url} does not answer like Rouse`, "check --url");
      },
      onLost(failures, closeCode) {
        if (closeCode === REPLACED) {
          giveUp(
            "replaced",
            `another rouse connect took over the node "${node}"`,
            "give each machine a node of its own",
          );
        } else if (failures === 1) {
          print(`Not connected (${cause ?? "the connection was lost"}). Trying again until it works.`);
        }
      },
    });
    process.on("exit", () => tasks.stop());
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(0));
  });
}

function readOrder(text: string): Order | undefined {
  try {
    const order = JSON.parse(text);
    return ["run", "cancel"].includes(order.type) ? order : undefined;
  } catch {
    return undefined;
  }
}
