import type { DurableObjectState, WebSocket } from "@cloudflare/workers-types";
import type { Socket } from "../types.ts";

const OPEN = 1;

/** An object's WebSockets. They stay open while it hibernates, and their pings do not wake it. */
export class Sockets {
  readonly #state: DurableObjectState;
  readonly #wrapped = new WeakMap<WebSocket, Socket>();

  constructor(state: DurableObjectState) {
    this.#state = state;
  }

  accept(_request: Request, protocol?: string): { socket: Socket; response: Response } {
    const { 0: client, 1: server } = new WebSocketPair();
    this.#state.setWebSocketAutoResponse(new WebSocketRequestResponsePair("ping", "pong"));
    this.#state.acceptWebSocket(server);
    server.serializeAttachment(Date.now());
    const headers: HeadersInit = protocol ? { "sec-websocket-protocol": protocol } : {};
    const upgrade = { status: 101, headers, webSocket: client };
    return { socket: this.wrap(server), response: new Response(null, upgrade) };
  }

  all(): Socket[] {
    const open = this.#state.getWebSockets().filter(({ readyState }) => readyState === OPEN);
    return open.map((webSocket) => this.wrap(webSocket));
  }

  wrap(webSocket: WebSocket): Socket {
    const socket = this.#wrapped.get(webSocket) ?? {
      send(text) {
        if (webSocket.readyState === OPEN) webSocket.send(text);
      },
      close(code, reason) {
        if (webSocket.readyState === OPEN) webSocket.close(code, reason);
      },
      lastSeen: () =>
        this.#state.getWebSocketAutoResponseTimestamp(webSocket)?.getTime() ?? webSocket.deserializeAttachment(),
    };
    this.#wrapped.set(webSocket, socket);
    return socket;
  }
}
