import { expect, test } from "vitest";
import { startRouse } from "../support/rouse.ts";

const ROUTES = [
  "GET status",
  "GET cron",
  "POST cron",
  "GET sessions",
  "POST sessions/main/messages",
  "POST events",
  "GET tail",
  "GET nothing",
];

test("without the token every API route answers 401 and touches no storage", async () => {
  const rouse = await startRouse({});
  for (const [method, path] of ROUTES.map((route) => route.split(" "))) {
    for (const headers of [{}, { authorization: "Bearer wrong" }, { "sec-websocket-protocol": "rouse, token.A" }]) {
      const response = await rouse.fetch(`/api/${path}`, { method, headers });
      expect([response.status, (await response.json()).error.code]).toEqual([401, "unauthorized"]);
    }
  }
  expect(await (await rouse.fetch("/health")).json()).toEqual({ ok: true });
  expect(await rouse.usage()).toMatchObject({ requests: 0, kvReads: 0 });
});

test.each([undefined, "", " "])("a ROUSE_TOKEN of %j closes the API", async (token) => {
  const rouse = await startRouse({}, { env: { ROUSE_TOKEN: token } });
  const response = await rouse.fetch("/api/status", { headers: { authorization: `Bearer ${token}` } });
  expect(response.status).toBe(401);
  expect((await response.json()).error.message).toContain("ROUSE_TOKEN is not set");
});

test("bad requests get a 4xx that names the cause", async () => {
  const rouse = await startRouse({});
  const cases = [
    ["GET", "/api/sessions/main/messages?status=lost", undefined, /400.*status is one of/],
    ["GET", "/api/sessions/main/messages?limit=-1", undefined, /400.*limit/],
    ["GET", "/api/messages?status=queued&cursor=x", undefined, /400.*cursor/],
    ["GET", "/api/sessions/%E0/messages", undefined, /400.*percent/],
    ["GET", `/api/sessions/${"x".repeat(300)}/messages`, undefined, /400.*session id/],
    ["GET", "/api/tail", undefined, /426/],
    ["GET", "/nothing", undefined, /404/],
    ["POST", "/api/sessions/main/messages", { text: " " }, /400.*text/],
    ["POST", "/api/sessions/main/messages", null, /400/],
    ["POST", "/api/sessions/main/messages/none/skip", undefined, /404.*no message/],
    ["POST", "/api/messages/retry", { status: "done" }, /400.*status/],
    ["POST", "/api/events", null, /400/],
  ];
  for (const [method, path, body, expected] of cases)
    await expect(rouse.api(method, path, body)).rejects.toThrow(expected);
});

test("the owner's message keeps any session id, is never expanded, and is one message under one id", async () => {
  const rouse = await startRouse({});
  const session = "a/b.c %20 字'";
  const path = `/api/sessions/${encodeURIComponent(session)}/messages`;
  const body = { id: "v1.2/x", text: "${ROUSE_TOKEN}" };
  expect((await rouse.api("POST", path, body)).status).toBe("accepted");
  expect((await rouse.api("POST", path, body)).status).toBe("duplicate");
  await rouse.ended(session);
  expect(await rouse.api("GET", `${path}/${encodeURIComponent("api:v1.2/x")}`)).toMatchObject({
    channel: "api",
    chatId: session,
    reply: "${ROUSE_TOKEN}",
    deliveries: [],
  });
});
