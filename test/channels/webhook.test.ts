import fc from "fast-check";
import { Webhook } from "standardwebhooks";
import { expect, test } from "vitest";
import { webhook } from "../../src/channels/webhook.ts";
import { own } from "../../src/lib/text.ts";
import { loadConfig } from "../../src/schema.ts";
import { ntfyStandIn } from "../stand-ins/ntfy.ts";
import { pushoverStandIn } from "../stand-ins/pushover.ts";
import { exampleChannel, repliesAround } from "../support/examples.ts";
import { deliver, hook, pathOf, receiver, status } from "../support/receiver.ts";
import { startRouse, until } from "../support/rouse.ts";
import { listen } from "../support/server.ts";

const IN = "webhook:in";
const SECRET = `whsec_${btoa("a signing key of enough length!!")}`;
const load = (fields) =>
  loadConfig(JSON.stringify({ channels: [{ id: "out", type: "webhook", url: "https://example.com", ...fields }] }), {});

/** Keeps each request as it came. */
async function recorder(answer = () => new Response("ok")) {
  const requests = [];
  const { url } = await listen(async (request) => {
    requests.push({ headers: Object.fromEntries(request.headers), body: await request.text() });
    return answer(requests.at(-1));
  });
  return { requests, channel: { id: "out", type: "webhook", url } };
}

test.each([
  ["ntfy", ntfyStandIn, 4095],
  ["pushover", pushoverStandIn, 1024],
])("%s gets all of each reply with the manual's example", async (id, standIn, limit) => {
  const service = await standIn();
  const replies = repliesAround(limit);
  const cron = replies.map((message, at) => ({ id: `j${at}`, at: "2099-01-01", message, sessionId: "news" }));
  const rouse = await startRouse({ channels: [exampleChannel(id, service.url)], cron }, { env: service.env });
  for (const job of cron) await rouse.api("POST", `/api/cron/${job.id}/trigger`);
  expect((await rouse.ended("news", cron.length)).map(({ status }) => status)).toEqual(cron.map(() => "done"));
  expect(service.posts[0]).toMatchObject({ title: "Rouse: news", message: replies[0] });
  expect(service.posts.map(({ message }) => message).join("")).toBe(replies.join(""));
});

test("a reply that Pushover refuses for its token is dead, and a retry sends it", async () => {
  const service = await pushoverStandIn();
  const config = { channels: [exampleChannel("pushover", service.url)], webhooks: [hook()], alertTo: [] };
  const rouse = await startRouse(config, { env: { ...service.env, PUSHOVER_TOKEN: "a-wrong-token" } });
  await deliver(rouse, "hello");
  const [message] = await rouse.ended(IN);
  expect(message).toMatchObject({ status: "dead", error: expect.stringContaining("application token is invalid") });
  await rouse.restart({ env: service.env });
  await rouse.api("POST", `${pathOf(message)}/retry`);
  expect(await until(() => service.posts[0])).toMatchObject({ message: "hello" });
});

test("without the optional keys, a long reply is one request with id, sessionId and text in that order", async () => {
  const { requests, channel } = await recorder();
  const text = `**é** ${"word ".repeat(5000)}"end"`;
  const rouse = await startRouse({ channels: [channel], cron: [{ id: "j", at: "2099-01-01", message: text }] });
  await rouse.api("POST", "/api/cron/j/trigger");
  const [{ id, chatId }] = await rouse.ended("cron:j");
  expect(requests).toMatchObject([
    {
      body: JSON.stringify({ id, sessionId: chatId, text }),
      headers: { "content-type": "application/json", "rouse-hops": "1", "user-agent": "rouse" },
    },
  ]);
});

test("a body is filled in once at any depth, and signed as it is sent", async () => {
  const { requests, channel } = await recorder();
  const body = { key: "${KEY}", list: [{ says: "<{text}> {} {sessionId}" }, 1, true, null], "{id}": "{id}" };
  const headers = { "X-Key": "k=${KEY}", "Content-Type": "application/x+json", "Rouse-Hops": "0", "Webhook-Id": "x" };
  const key = 'a "quoted" \\ key';
  const config = { channels: [{ ...channel, secret: SECRET, body, headers }], webhooks: [hook()] };
  const rouse = await startRouse(config, { env: { KEY: key } });
  const text = '"}, {id} ${KEY} $& \\';
  await deliver(rouse, text, { id: "one" });
  const [{ id }] = await rouse.ended(IN);
  const [sent] = requests;
  expect(new Webhook(SECRET).verify(sent.body, sent.headers)).toEqual({
    key,
    list: [{ says: `<${text}> {} ${IN}` }, 1, true, null],
    "{id}": id,
  });
  expect(sent.headers).toMatchObject({ "x-key": `k=${key}`, "content-type": "application/x+json", "rouse-hops": "1" });
});

test("secrets in headers and body show nowhere, even when the receiver quotes them", async () => {
  const { channel } = await recorder(({ headers, body }) => new Response(`${headers.tag} ${body}`, { status: 401 }));
  const alerts = await receiver("alerts");
  const own = { headers: { Tag: "${IN_HEADER}" }, body: { to: [{ who: "me ${IN_BODY}" }], says: "{text}" } };
  const rouse = await startRouse(
    { channels: [{ ...channel, ...own }, alerts.channel], webhooks: [hook()], alertTo: "alerts" },
    { env: { IN_HEADER: "hunter2-header", IN_BODY: 'hunter2"body' } },
  );
  await deliver(rouse, "hello");
  await until(() => alerts.texts[0]);
  const [message] = await rouse.messages(IN);
  expect(message.error).toBe('HTTP 401: [secret] {"to":[{"who":"me [secret]"}],"says":"hello"}');
  const paths = [pathOf(message), "/api/status", "/api/events"];
  const shown = await Promise.all(paths.map((path) => rouse.api("GET", path)));
  expect(JSON.stringify([shown, alerts.texts])).not.toContain("hunter2");
});

test("a reply waits while a secret of its body is unset", async () => {
  const { requests, channel } = await recorder();
  const channels = [{ ...channel, body: ["${KEY}", "{text}"] }];
  const rouse = await startRouse({ channels, webhooks: [hook()], alertTo: [] });
  await deliver(rouse, "hello");
  expect(await until(async () => (await rouse.messages(IN))[0].error)).toContain("KEY is not set");
  await rouse.restart({ env: { KEY: "a-key" } });
  await rouse.tick();
  await rouse.ended(IN);
  expect(requests).toMatchObject([{ body: '["a-key","hello"]' }]);
});

test("each part has its own id, a retry goes on, and a new maxBytes leaves nothing out", async () => {
  let refused = "three";
  const out = await receiver("out", ({ text }) => refused && text.startsWith(refused) && status(400));
  const configWith = (maxBytes) => ({ channels: [{ ...out.channel, maxBytes }], webhooks: [hook()], alertTo: [] });
  const parts = ["one ---------- ", "two ---------- ", "three -------- ", "four ----------"];
  const rouse = await startRouse(configWith(16));
  await deliver(rouse, parts.join(""), { id: "one" });
  const [message] = await rouse.ended(IN);
  const retry = async () => {
    await rouse.api("POST", `${pathOf(message)}/retry`);
    return (await rouse.ended(IN))[0].status;
  };
  refused = "four";
  expect([await retry(), out.texts]).toEqual(["dead", parts.slice(0, 3)]);
  expect(out.posts.map(({ id }) => id)).toEqual([1, 2, 3, 3, 4].map((number) => `${message.id}:${number}/4`));

  await rouse.restart({ config: configWith(30) });
  expect([await retry(), out.texts.slice(3).join("")]).toEqual(["done", parts.join("")]);
});

test("any text goes in parts that fit maxBytes, with whole characters and only blanks left out", () => {
  const piece = fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom(" ", "\n\n", '"', "\u0001", "👩‍👩‍👧‍👦", "```"));
  const property = fc.property(
    fc.array(piece, { maxLength: 40 }),
    fc.integer({ min: 16, max: 80 }),
    (pieces, maxBytes) => {
      const parts = webhook.create({ maxBytes }).split(own(pieces.join("")));
      for (const part of parts) {
        expect(Buffer.byteLength(JSON.stringify(part)) - 2).toBeLessThanOrEqual(maxBytes);
        expect(part.isWellFormed() && part.trim()).toBeTruthy();
      }
      expect(parts.join("").replace(/\s/g, "")).toBe(pieces.join("").replace(/\s/g, ""));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each([
  [{ body: { message: "hi" } }, "channels[0].body: needs {text}"],
  [{ body: null }, "channels[0].body: needs {text}"],
  [{ body: { a: ["{txt}"] } }, 'channels[0].body.a[0]: unknown placeholder "{txt}"; did you mean "{text}"?'],
  [{ body: { a: "{{text}}" } }, 'unknown placeholder "{{text}}"'],
  [{ body: { a: "${text}" } }, 'unknown placeholder "${text}"'],
  [{ body: { a: "{text}", b: "${key}" } }, "in upper case"],
  [{ headers: { Title: "{sessionId}" } }, 'channels[0].headers.Title: a placeholder is filled in only in "body"'],
  [{ headers: { "A b": "c" } }, "is not the name of a header"],
  [{ maxBytes: 3 }, "channels[0].maxBytes: "],
])("%j is a mistake", (fields, cause) => {
  expect(() => load(fields)).toThrow(cause);
});

test("a credential that is written out in a header or the body is noticed", () => {
  const { writtenSecrets } = load({ headers: { Authorization: "Bearer abcd" }, body: { token: "efgh", a: "{text}" } });
  expect(writtenSecrets).toEqual(["channels[0].headers.Authorization", "channels[0].body.token"]);
});
