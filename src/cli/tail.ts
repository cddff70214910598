import type { Command } from "commander";
import { reconnecting } from "../lib/reconnect.ts";
import { SECOND } from "../lib/time.ts";
import type { BusEvent, MessageEnded } from "../types/event.ts";
import { type ApiOptions, apiToken, baseUrl, callApi, withApi } from "./api.ts";
import { oneLine, print, printError, printJson, zonedTime } from "./output.ts";

type Frame = { type: "ready"; cursor: string } | { type: "event"; event: BusEvent } | { type: "activity" | "changed" };

export function register(program: Command): void {
  withApi(program.command("tail"))
    .description("print messages, replies and other events as they happen")
    .action(async (options: ApiOptions) => {
      // A wrong address or token fails here, where the socket would only keep trying.
      await callApi(options, "GET", "/api/events?limit=1");
      const url = baseUrl(options);
      await follow(url, apiToken(), (event) => (options.json ? printJson(event, 0) : print(describeEvent(event))), {
        onReady: () => printError(`Following ${url}`),
        onLost: () => printError("Connection lost; reconnecting"),
      });
    });
}

/** Calls `onEvent` for each event from now on; after a lost connection it catches up. */
export async function follow(
  url: string,
  token: string,
  onEvent: (event: BusEvent) => void,
  { onReady, onLost }: { onReady?(): void; onLost?(): void } = {},
): Promise<void> {
  const { openSocket } = await import("./socket.ts");
  let cursor: string | undefined;
  const socket = reconnecting({
    open() {
      const after = cursor === undefined ? "" : `?after=${encodeURIComponent(cursor)}`;
      return openSocket(`${url}/api/tail${after}`, token);
    },
    pingMs: 20 * SECOND,
    silenceMs: 30 * SECOND,
    pauseMs: (failures) => Math.min(250 * 2 ** (failures - 1), 10 * SECOND),
    onMessage(text) {
      const frame: Frame = JSON.parse(text);
      if (frame.type === "event") {
        cursor = frame.event.id;
        onEvent(frame.event);
      } else if (frame.type === "ready") {
        cursor ??= frame.cursor;
        socket.resetFailures();
        onReady?.();
      }
    },
    onLost: (failures) => failures === 1 && onLost?.(),
  });
}

export function describeEvent({ name, data, timestamp }: BusEvent): string {
  const time = zonedTime(timestamp);
  const { sessionId, text, reply, error, channels = [] } = data as Partial<MessageEnded>;
  if (!name.startsWith("message:") || typeof text !== "string") {
    return `${time}  ${name}  ${oneLine(JSON.stringify(data), 200)}`;
  }
  const outcome = error ?? reply;
  const sentTo = channels.length > 0 ? `  (sent to ${channels.join(", ")})` : "";
  return `${time}  ${name}  ${sessionId}  ${oneLine(text, 80)}${outcome ? `  →  ${oneLine(outcome, 200)}` : ""}${sentTo}`;
}
