import type { ObjectHooks, ObjectHost, Socket } from "../types.ts";
import type { Storage } from "./storage.ts";

/** An object's WebSockets. `deliver` runs a hook on the object. */
export function createSockets(
  storage: Storage,
  deliver: (hook: (object: ObjectHooks) => unknown) => void,
): ObjectHost["sockets"] {
  const open = new Set<Socket>();
  return {
    all: () => [...open],
    accept(request, protocol) {
      const { socket: webSocket, response } = Deno.upgradeWebSocket(request, { protocol });
      let lastSeen = Date.now();
      // Frames leave in order, once the socket is open and earlier writes are durable.
      let outgoing = new Promise<unknown>((resolve) => webSocket.addEventListener("open", resolve));
      const enqueue = (action: () => void) => {
        outgoing = outgoing
          .then(() => storage.durable())
          .then(() => webSocket.readyState === WebSocket.OPEN && action());
      };
      const socket: Socket = {
        send: (text) => enqueue(() => webSocket.send(text)),
        close(code, reason) {
          open.delete(socket);
          // Deno lets a server send only the codes that a browser may.
          enqueue(() => webSocket.close(code >= 3000 ? code : 1000, reason));
        },
        lastSeen: () => lastSeen,
      };
      webSocket.addEventListener("message", ({ data }) => {
        if (data === "ping") {
          lastSeen = Date.now();
          socket.send("pong");
        } else if (typeof data === "string") deliver((object) => object.onSocketMessage?.(socket, data));
      });
      webSocket.addEventListener("close", () => {
        open.delete(socket);
        deliver((object) => object.onSocketClose?.(socket));
      });
      open.add(socket);
      return { socket, response };
    },
  };
}
