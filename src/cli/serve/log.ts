import { reconnecting } from "../../lib/reconnect.ts";
import { SECOND } from "../../lib/time.ts";
import type { BusEvent } from "../../types/event.ts";
import { print } from "../output.ts";
import { openSocket } from "../socket.ts";
import { describeEvent } from "../tail.ts";

type Frame = { type: "ready"; cursor: string } | { type: "event"; event: BusEvent } | { type: "activity" | "changed" };

/** Prints each event once, across reloads, which may change the token. Resolves when it is first connected. */
export function logEvents(url: string, token: () => string): Promise<void> {
  let cursor: string | undefined;
  return new Promise((resolve) => {
    reconnecting({
      open() {
        const after = cursor === undefined ? "" : `?after=${encodeURIComponent(cursor)}`;
        return openSocket(`${url}/api/tail${after}`, token());
      },
      pingMs: 20 * SECOND,
      silenceMs: 30 * SECOND,
      pauseMs: () => SECOND / 2,
      onMessage(text) {
        const frame: Frame = JSON.parse(text);
        if (frame.type === "event") {
          cursor = frame.event.id;
          print(describeEvent(frame.event));
        } else if (frame.type === "ready") {
          cursor ??= frame.cursor;
          resolve();
        }
      },
      onLost() {},
    });
  });
}
