import type { Command } from "commander";
import { SECOND } from "../lib/time.ts";
import type { BusEvent, MessageEnded } from "../types/event.ts";
import { type ApiOptions, api, apiToken, baseUrl, withApi } from "./api.ts";
import { localTime, oneLine, print, printError, printJson } from "./output.ts";

const PING_MS = 20 * SECOND;
const MAX_PAUSE_MS = 10 * SECOND;

type Frame = { type: "ready"; cursor: string } | { type: "event"; event: BusEvent } | { type: "activity" };

export function register(program: Command): void {
  withApi(program.command("tail"))
    .description("print messages, replies and other events as they happen")
    .action(async (options: ApiOptions) => {
      // A wrong address or token fails here, where the socket would only keep trying.
      await api(options, "GET", "/api/events?limit=1");
      const url = baseUrl(options);
      follow(url, apiToken(), (event) => (options.json ? printJson(event, 0) : print(describeEvent(event))), {
        onReady: () => printError(`Following ${url}`),
        onLost: () => printError("Connection lost; reconnecting"),
      });
    });
}

/** Calls `onEvent` for each event from now on; after a lost connection it catches up. */
export function follow(
  url: string,
  token: string,
  onEvent: (event: BusEvent) => void,
  { onReady, onLost }: { onReady?(): void; onLost?(): void } = {},
): void {
  let cursor: string | undefined;
  let failures = 0;

  async function connect(): Promise<void> {
    const { WebSocket } = await import("ws");
    const after = cursor === undefined ? "" : `?after=${encodeURIComponent(cursor)}`;
    const socket = new WebSocket(`${url}/api/tail${after}`, { headers: { authorization: `Bearer ${token}` } });
    let heard = false;
    const heartbeat = setInterval(() => {
      if (heard) socket.send("ping");
      else socket.terminate();
      heard = false;
    }, PING_MS);

    socket.on("message", (data) => {
      heard = true;
      if (String(data) === "pong") return;
      const frame: Frame = JSON.parse(String(data));
      if (frame.type === "event") {
        cursor = frame.event.id;
        onEvent(frame.event);
      } else if (frame.type === "ready") {
        cursor ??= frame.cursor;
        failures = 0;
        onReady?.();
      }
    });
    // Each error is followed by a close.
    socket.on("error", () => {});
    socket.on("close", () => {
      clearInterval(heartbeat);
      if (failures === 0) onLost?.();
      setTimeout(connect, Math.min(250 * 2 ** failures++, MAX_PAUSE_MS));
    });
  }

  connect();
}

export function describeEvent({ name, data, timestamp }: BusEvent): string {
  const time = localTime(timestamp);
  const { sessionId, text, reply, error, channels = [] } = data as Partial<MessageEnded>;
  if (!name.startsWith("message:") || typeof text !== "string") {
    return `${time}  ${name}  ${oneLine(JSON.stringify(data), 200)}`;
  }
  const outcome = error ?? reply;
  const sentTo = channels.length > 0 ? `  (sent to ${channels.join(", ")})` : "";
  return `${time}  ${name}  ${sessionId}  ${oneLine(text, 80)}${outcome ? `  →  ${oneLine(outcome, 200)}` : ""}${sentTo}`;
}
