import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { onTestFinished } from "vitest";

/** A loopback server, closed after the test. A handler that throws drops the connection. */
export async function listen(handler: (request: Request) => Response | Promise<Response>, port = 0) {
  const server = createServer(async (incoming, outgoing) => {
    const caller = new AbortController();
    outgoing.on("close", () => outgoing.writableFinished || caller.abort());
    try {
      const body = await buffer(incoming);
      const { method } = incoming;
      const headers = incoming.headers as Record<string, string>;
      const init = { method, headers, body: body.length ? body : undefined, signal: caller.signal };
      const request = new Request(url + incoming.url, init);
      // A request that is garbage collected stops following its signal.
      outgoing.on("close", () => request);
      const response = await handler(request);
      outgoing.writeHead(response.status, [...response.headers].flat());
      await pipeline(response.body ?? Readable.from([]), outgoing);
    } catch {
      outgoing.destroy();
    }
  });
  server.keepAliveTimeout = 0;
  await once(server.listen(port, "127.0.0.1"), "listening");
  const boundPort = (server.address() as AddressInfo).port;
  const url = `http://127.0.0.1:${boundPort}`;
  const close = () =>
    new Promise<void>((resolve) => {
      server.close(() => resolve());
      server.closeAllConnections();
    });
  onTestFinished(close);
  return { url, port: boundPort, close };
}
