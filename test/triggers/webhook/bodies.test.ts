import { createHmac } from "node:crypto";
import { deflateSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { BEARER, post, stored } from "../../limits/support.ts";
import { deliver, SECRET, SENDERS } from "../../stand-ins/webhook-senders.ts";
import { hook } from "../../support/receiver.ts";
import { startRouse } from "../../support/rouse.ts";

const HOUR = 3_600_000;
const FORM = "application/x-www-form-urlencoded";
const CITY = { city: "Köln" };
const JSON_TEXT = JSON.stringify(CITY);
const hex = (secret, body) => createHmac("sha256", secret).update(body).digest("hex");
const typed = (type, encoding?) => ({ "content-type": type, ...(encoding && { "content-encoding": encoding }) });

function upload(name, content, type = "application/octet-stream") {
  const form = new FormData();
  form.set(name, new Blob([content], { type }), "event.json");
  return form;
}

test("a body is read in its encoding and charset, and from an uploaded file", async () => {
  const rouse = await startRouse({ webhooks: [hook("in", { messageTemplate: "heard" })] });
  const latin1 = (text) => Buffer.from(text, "latin1");
  for (const [what, body, headers, payload] of [
    ["gzip", gzipSync(JSON_TEXT), typed("application/json", "gzip"), CITY],
    ["deflate", deflateSync(JSON_TEXT), typed("application/json", "deflate"), CITY],
    ["gzip of text", gzipSync("Köln"), typed("text/plain", "GZIP"), "Köln"],
    ["identity", JSON_TEXT, typed("application/json", "identity"), CITY],
    ["Latin-1 JSON", latin1(JSON_TEXT), typed("application/json; charset=ISO-8859-1"), CITY],
    ["Latin-1 text", latin1("Köln"), typed('text/plain; charset="iso-8859-1"'), "Köln"],
    ["Latin-1 form", "city=K%F6ln", typed(`${FORM}; charset=ISO-8859-1`), CITY],
    ["odd form", "a=1+%2b%zz%4&&b&c==%C3%B6", typed(FORM), { a: "1 +%zz%4", b: "", c: "=ö" }],
    ["UTF-16", Buffer.from(`\ufeff${JSON_TEXT}`, "utf16le"), typed("application/json; charset=utf-16"), CITY],
    ["GBK", Buffer.from("ccecc6f8", "hex"), typed("text/plain; charset=gbk"), "天气"],
    ["an unknown charset", JSON_TEXT, typed("application/json; charset=binary"), CITY],
    ["UTF-8 that is called ASCII", JSON_TEXT, typed('application/json; charset="US-ASCII"'), CITY],
    ["uploaded payload", upload("payload", JSON_TEXT), {}, CITY],
    ["uploaded Latin-1", upload("payload", latin1(JSON_TEXT), "application/json; charset=latin1"), {}, CITY],
    ["another file", upload("log", JSON_TEXT), {}, { log: "event.json" }],
  ]) {
    const answer = await post(rouse, body, headers);
    expect.soft(answer.id ? (await stored(rouse, answer)).raw.payload : answer, what).toEqual(payload);
  }
  for (const [body, headers, http] of [
    ["not packed", typed("application/json", "gzip"), 400],
    [gzipSync(JSON_TEXT).subarray(0, 20), typed("text/plain", "gzip"), 400],
    [JSON_TEXT, typed("application/json", "br"), 415],
  ]) {
    expect.soft((await post(rouse, body, headers)).http, JSON.stringify(headers)).toBe(http);
  }

  const headers = { ...typed("application/json; charset=latin1", "gzip"), authorization: `Bearer ${rouse.token}` };
  const body = gzipSync(latin1('{"text":"Köln"}'));
  await rouse.fetch("/api/sessions/main/messages", { method: "POST", headers, body });
  expect(await rouse.messages("main")).toMatchObject([{ text: "Köln" }]);
});

test("a signature is over the bytes as sent, and does not vouch for the query", async () => {
  const rouse = await startRouse({ webhooks: [{ id: "in", secret: SECRET, messageTemplate: "got {payload.city}" }] });
  const send = (body, signed, headers, to = "in") =>
    deliver(rouse, to, { body, headers: { ...headers, "x-hub-signature-256": `sha256=${hex(SECRET, signed)}` } });
  const [packed, headers] = [gzipSync(JSON_TEXT), typed("application/json", "gzip")];

  expect(await send(packed, JSON_TEXT, headers)).toMatchObject({ http: 401 });
  await send(packed, packed, headers);
  await send("", "", typed("text/plain"), "in?city=Bonn");
  expect((await rouse.messages("webhook:in")).map(({ text }) => text)).toEqual(["got Köln", "got "]);
});

test("a url hook answers a probe without waking anyone, and takes the query when there is no body", async () => {
  const byUrl = (id, more) => hook(id, { provider: "url", messageTemplate: "{payload.msg}", ...more });
  const rouse = await startRouse({
    webhooks: [
      byUrl("bell"),
      byUrl("link", { methods: ["GET", "POST"] }),
      byUrl("muted", { when: "false" }),
      byUrl("off", { enabled: false }),
      hook("in"),
    ],
  });
  const call = async (method, path, init?) => (await rouse.fetch(`/webhook/${path}`, { method, ...init })).status;
  const texts = async (id) => (await rouse.messages(`webhook:${id}`)).map(({ text }) => text);

  for (const method of ["HEAD", "GET"]) {
    expect(await call(method, "bell/hook-secret?msg=probe")).toBe(200);
    expect(await call(method, "bell/wrong")).toBe(401);
    expect(await call(method, "in", { headers: BEARER })).toBe(404);
  }
  await call("POST", "bell/hook-secret?msg=K%C3%B6ln");
  await call("POST", "bell/hook-secret?msg=query", { body: '{"msg":"body"}' });
  await call("HEAD", "link/hook-secret?msg=probe");
  await call("GET", "link/hook-secret?msg=opened");
  await call("POST", "in?text=bearer", { headers: BEARER });
  expect([await call("POST", "muted/hook-secret"), await call("POST", "off/hook-secret")]).toEqual([200, 404]);
  expect(await Promise.all(["bell", "link", "in", "muted"].map(texts))).toEqual([
    ["Köln", "body"],
    ["opened"],
    ["bearer"],
    [],
  ]);
});

test("Linear's retry may keep its first time for 8 hours, and a copy under another header is a duplicate", async () => {
  const rouse = await startRouse({ webhooks: [{ id: "in", provider: "linear", secret: SECRET }] });
  const aged = (name, hours) => SENDERS.linear.make({ secret: SECRET, name, time: Date.now() - hours * HOUR });
  expect(await deliver(rouse, "in", aged("a", 7.9))).toMatchObject({ status: "accepted" });
  expect(await deliver(rouse, "in", aged("a", 0))).toMatchObject({ status: "duplicate" });
  expect(await deliver(rouse, "in", aged("b", 8.1))).toMatchObject({ http: 401 });

  const body = JSON.stringify({ type: "OAuthApp", action: "revoked", webhookTimestamp: Date.now() });
  const copy = (id) => ({ body, headers: { "linear-signature": hex(SECRET, body), "linear-delivery": id } });
  expect(await deliver(rouse, "in", copy("one"))).toMatchObject({ status: "accepted" });
  expect(await deliver(rouse, "in", copy("two"))).toMatchObject({ status: "duplicate" });
});

test("an event is stored although its sender hangs up before the answer", async () => {
  const rouse = await startRouse({ webhooks: [hook()] });
  await rouse.faults({ kv: "slow" });
  const headers = { ...BEARER, "idempotency-key": "a" };
  const init = { method: "POST", headers, body: '{"text":"hi"}', signal: AbortSignal.timeout(1000) };
  await expect(rouse.fetch("/webhook/in", init)).rejects.toThrow(/timeout/);
  expect(await rouse.ended("webhook:in", 1)).toMatchObject([{ text: "hi", status: "done" }]);
});
