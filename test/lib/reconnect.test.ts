import { once } from "node:events";
import { expect, onTestFinished, test, vi } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { reconnecting } from "../../src/lib/reconnect.ts";
import { until } from "../support/until.ts";

const HOUR = 3_600_000;

/** A client, and a server that answers its pings. */
async function connected() {
  const seen = { peers: [], pings: 0, messages: [], losses: [] };
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 }).on("connection", (peer) => {
    seen.peers.push(peer);
    peer.on("message", () => {
      seen.pings++;
      peer.send("pong");
    });
  });
  await once(server, "listening");
  const socket = reconnecting({
    open: () => new WebSocket(`ws://127.0.0.1:${server.address().port}`),
    pingMs: 10,
    silenceMs: HOUR,
    pauseMs: () => 1,
    onMessage: (text) => seen.messages.push(text),
    onLost: (failures, closeCode) => seen.losses.push([failures, closeCode]),
  });
  onTestFinished(() => {
    socket.stop();
    for (const peer of seen.peers) peer.terminate();
    server.close();
  });
  await until(() => seen.peers.length === 1);
  return { socket, seen };
}

test("pings go out, and their answers are not passed on", async () => {
  const { seen } = await connected();
  await until(() => seen.pings >= 2);
  seen.peers[0].send("hello");
  await until(() => seen.messages.length);
  expect(seen).toMatchObject({ messages: ["hello"], losses: [] });
});

test("a socket that died while the machine slept is replaced, without its peer's help", async () => {
  const { seen } = await connected();
  await until(() => seen.pings);
  seen.peers[0].pause();
  // Moves on at each look, so that an answer that was still on its way cannot hide the silence.
  let now = Date.now();
  const clock = vi.spyOn(Date, "now").mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  await vi.waitUntil(
    () => {
      if (seen.losses.length === 0) now += 2 * HOUR;
      return seen.peers.length === 2;
    },
    { timeout: 30_000 },
  );
  expect(seen.losses).toEqual([[1, undefined]]);
});

test("failures are counted until the client says that the connection works", async () => {
  const { socket, seen } = await connected();
  for (const [index, code] of [4000, 4001, 4002].entries()) {
    if (index === 2) socket.resetFailures();
    seen.peers[index].close(code);
    await until(() => seen.peers.length === index + 2);
  }
  expect(seen.losses).toEqual([
    [1, 4000],
    [2, 4001],
    [1, 4002],
  ]);
});
