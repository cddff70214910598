import { once } from "node:events";
import { connect } from "node:net";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { TELEGRAM_OWNER, telegramRequest, telegramStandIn } from "../stand-ins/telegram.ts";
import { hook } from "../support/receiver.ts";
import { runtime, startRouse } from "../support/rouse.ts";
import { capped, MIB, padded, post, startAlone, stored } from "./support.ts";

const JSON_TYPE = { "content-type": "application/json" };
const GZIP = { ...JSON_TYPE, "content-encoding": "gzip" };
const FORM = { "content-type": "application/x-www-form-urlencoded" };
const MULTIPART = { "content-type": "multipart/form-data; boundary=b" };

const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);
const values = (count) => `[${"0,".repeat(count - 2)}0]`;
const fields = (count) => Array(count).fill("a=1").join("&");
const parts = (count) => `${'--b\r\nContent-Disposition: form-data; name="a"\r\n\r\n1\r\n'.repeat(count)}--b--\r\n`;

test("a webhook's body is taken at each limit, and refused just past it", async () => {
  const rouse = await startAlone({ webhooks: [hook("in", { messageTemplate: "heard" })] });
  for (const [what, make, headers, limit, http, code] of [
    ["nesting", nested, JSON_TYPE, 100, 400, "too_deep"],
    ["nesting under another type", nested, {}, 100, 400, "too_deep"],
    ["nesting in a form", (depth) => `payload=${nested(depth)}`, FORM, 100, 400, "too_deep"],
    ["fields", fields, FORM, 10_000, 413, "too_many_fields"],
    ["parts", parts, MULTIPART, 10_000, 413, "too_many_fields"],
    ["values", values, JSON_TYPE, 1_000_000, 413, "too_many_values"],
  ]) {
    const send = (size) => capped(rouse, { mb: 100 }, () => post(rouse, make(size), headers));
    expect.soft(await send(limit), what).toMatchObject({ http: 200, status: "accepted" });
    expect.soft(await send(limit + 1), what).toMatchObject({ http, code });
  }
});

test("a small body that would grow without bound costs little memory, also under a filter", async () => {
  const when = 'payload.title.matches("^([a-z]+ ?)+$")';
  const rouse = await startAlone({ webhooks: [hook("in", { when })] });
  const send = (mb, body, headers = JSON_TYPE) => capped(rouse, { mb }, () => post(rouse, body, headers));

  expect(await send(50, JSON.stringify({ title: "fix the build" }))).toMatchObject({ status: "accepted" });
  for (const length of [45, 50_000]) {
    const answer = await send(50, JSON.stringify({ title: `${"a".repeat(length)}!` }));
    expect(answer).toMatchObject({ status: "filtered", reason: expect.stringContaining("is false") });
  }
  const emptyObjects = (size) => `{"title":"!","list":[${"{},".repeat(size / 3)}{}]}`;
  expect(await send(110, emptyObjects(2.5 * MIB))).toMatchObject({ status: "filtered" });
  expect(await send(110, emptyObjects(24 * MIB))).toMatchObject({ code: "too_many_values" });
  expect(await send(110, gzipSync(Buffer.alloc(200 * MIB)), GZIP)).toMatchObject({ code: "too_large" });
});

test("the API and a listening channel take a body at their limit, and refuse one byte more", async () => {
  const { channel } = await telegramStandIn();
  const rouse = await startAlone({ channels: [channel] });
  const toApi = (path) => (body) =>
    rouse.fetch(path, { method: "POST", headers: { authorization: `Bearer ${rouse.token}` }, body });
  const message = { message_id: 1, date: 1, chat: { id: TELEGRAM_OWNER }, from: { id: TELEGRAM_OWNER }, text: "hi" };
  const body = (value) => (size) => padded(value, size);
  const eventData = (size) => JSON.stringify({ name: "a:b", data: { a: "x".repeat(size - '{"a":""}'.length) } });
  for (const [what, send, make, limit] of [
    ["message", toApi("/api/sessions/main/messages"), body({ text: "hi" }), MIB],
    ["job", toApi("/api/cron"), body({ id: "job", schedule: "@yearly", message: "hi" }), MIB],
    ["action", toApi("/api/messages/retry"), body({ status: "dead" }), MIB],
    ["event", toApi("/api/events"), body({ name: "a:b" }), MIB / 2],
    ["event data", toApi("/api/events"), eventData, 64 * 1024],
    ["channel", (text) => rouse.fetch("/channel/phone", telegramRequest(text)), body({ message }), MIB],
  ]) {
    const answers = await capped(rouse, { mb: 60 }, async () => [await send(make(limit)), await send(make(limit + 1))]);
    expect.soft([answers[0].ok, answers[1].status], what).toEqual([true, 413]);
  }
});

test("text, payload and session id are kept whole at their limit, and cut just past it", async () => {
  const webhooks = [hook(), hook("keyed", { sessionId: "k:{payload.text}" })];
  const rouse = await startAlone({ webhooks });
  const send = (payload, to = "in") =>
    capped(rouse, { mb: 80 }, async () => stored(rouse, await post(rouse, JSON.stringify(payload), JSON_TYPE, to)));

  expect((await send({ text: "x".repeat(100_000) })).text).toMatch(/^x{100000}$/);
  expect((await send({ text: "x".repeat(100_001) })).text).toMatch(/^x{99993}… \[cut\]$/);

  const room = 1_000_000 - JSON.stringify((await send({ text: "a", pad: "" })).raw).length;
  expect((await send({ text: "a", pad: "x".repeat(room) })).raw.payload.pad).toHaveLength(room);
  expect(await send({ text: "a", pad: "x".repeat(room + 1) })).toMatchObject({
    text: "a",
    raw: { payloadOmitted: true },
  });

  expect((await send({ text: "x".repeat(126) }, "keyed")).chatId).toMatch(/^k:x{126}$/);
  expect((await send({ text: "x".repeat(127) }, "keyed")).chatId).toMatch(/^k:x{117}~\w{8}$/);
  expect(await rouse.send("hi", "s".repeat(256))).toMatchObject({ status: "accepted" });
  await expect(rouse.send("hi", "s".repeat(257))).rejects.toThrow(/400.*at most 256/);
});

test("a chunked body is refused at the limit, though its Content-Length is small", async () => {
  const rouse = await startRouse({});
  const socket = connect(Number(new URL(rouse.url).port), "127.0.0.1").on("error", () => {});
  const head = [
    "POST /api/doctor/agent:assistant HTTP/1.1",
    "host: localhost",
    `authorization: Bearer ${rouse.token}`,
    "content-length: 10",
    "transfer-encoding: chunked",
  ];
  // That route takes 1 KiB. The body never ends, so only a reader that counts can answer.
  socket.write(`${head.join("\r\n")}\r\n\r\n1000\r\n${"x".repeat(0x1000)}\r\n`);
  const [answer] = await once(socket, "data");
  socket.destroy();
  // Deno itself refuses a request with both headers.
  expect(String(answer)).toMatch(runtime === "deno" ? /^HTTP\/1.1 400/ : /^HTTP\/1.1 413/);
});
