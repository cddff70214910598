import WebSocket from "ws";
import { SECOND } from "../lib/time.ts";

/** A WebSocket to Rouse. */
export const openSocket = (url: string, token: string, headers: Record<string, string> = {}): WebSocket =>
  new WebSocket(url, {
    headers: { ...headers, authorization: `Bearer ${token}` },
    handshakeTimeout: 10 * SECOND,
    // Compression is asynchronous, so a frame that is sent as the process exits would be lost.
    perMessageDeflate: false,
    // workerd leaves the connection open after its close frame, and only the connection's end is reported.
    closeTimeout: SECOND / 2,
  } as WebSocket.ClientOptions);
