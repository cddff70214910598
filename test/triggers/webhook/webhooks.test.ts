import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { request } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, test } from "vitest";
import { deliver, SECRET, SENDERS } from "../../stand-ins/webhook-senders.ts";
import { startRouse, tempDir } from "../../support/rouse.ts";

const examples = createRequire(import.meta.url)("@octokit/webhooks-examples");
const example = (event, action?) =>
  structuredClone(examples.find(({ name }) => name === event).examples.find((payload) => payload.action === action));
const closed = example("pull_request", "closed");
const merged = { ...closed, pull_request: { ...closed.pull_request, merged: true } };

const mergedHook = {
  id: "merged",
  secret: "${SECRET}",
  events: ["pull_request.closed"],
  when: "payload.pull_request.merged",
  messageTemplate: "Merged: {payload.pull_request.title} in {{payload.repository.full_name}}",
};
const script = (fields = {}) => ({ id: "script", provider: "bearer", secret: "${SECRET}", ...fields });
const start = (...webhooks) => startRouse({ webhooks }, { env: { SECRET } });

async function fromGitHub(rouse, hook, event, payload, name = "d1") {
  const request = await SENDERS.github.make({ secret: SECRET, name }, JSON.stringify(payload));
  return deliver(rouse, hook, { ...request, headers: { ...request.headers, "x-github-event": event } });
}
const fromScript = (rouse, body, headers = {}) =>
  deliver(rouse, "script", { body, headers: { authorization: `Bearer ${SECRET}`, ...headers } });

test("a real pull-request payload becomes one message", async () => {
  const rouse = await start(mergedHook);
  const answer = await fromGitHub(rouse, "merged", "pull_request", merged);
  expect(answer).toMatchObject({ http: 200, status: "accepted", id: "webhook:merged:d1" });
  await rouse.ended("webhook:merged", 1);
  const text = `Merged: ${merged.pull_request.title} in ${merged.repository.full_name}`;
  expect(await rouse.api("GET", "/api/sessions/webhook:merged/messages/webhook:merged:d1")).toMatchObject({
    channel: "internal:webhook",
    peerId: "system",
    chatId: "webhook:merged",
    text,
    reply: text,
    raw: { triggerType: "webhook", webhookId: "merged", payload: merged },
  });
});

test("a filtered event says why, and touches neither a session nor KV", async () => {
  const rouse = await start(
    mergedHook,
    { id: "all", secret: "${SECRET}" },
    { id: "pings", secret: "${SECRET}", events: ["ping"] },
  );
  const before = await rouse.usage();
  for (const [hook, event, payload, reason] of [
    ["merged", "pull_request", closed, "is false"],
    ["merged", "pull_request", example("pull_request", "opened"), '"pull_request.opened" is not in events'],
    ["merged", "push", example("push"), '"push" is not in events'],
    ["merged", "pull_request", { action: "closed" }, "No such key: pull_request"],
    ["all", "ping", example("ping"), '"ping" is filtered'],
  ]) {
    const answer = await fromGitHub(rouse, hook, event, payload);
    expect(answer).toEqual({ http: 200, status: "filtered", reason: expect.stringContaining(reason) });
  }
  expect(await rouse.usage()).toMatchObject({ Session: before.Session, kvReads: 0, kvWrites: 0 });
  expect((await fromGitHub(rouse, "pings", "ping", example("ping"))).status).toBe("accepted");
});

test.each([undefined, "stale", "throwing"])("50 racing copies make one message (KV fault: %s)", async (kv) => {
  const rouse = await start(mergedHook);
  await rouse.faults({ kv });
  const answers = await Promise.all(
    Array.from({ length: 50 }, () => fromGitHub(rouse, "merged", "pull_request", merged)),
  );
  expect(answers.map(({ status }) => status).sort()).toEqual(["accepted", ...Array(49).fill("duplicate")]);
  expect(await rouse.messages("webhook:merged")).toHaveLength(1);
});

test("a delivery that cannot be stored gets a 503, and its resend is accepted", async () => {
  const rouse = await start(mergedHook);
  await rouse.faults({ storage: "Session" });
  expect((await fromGitHub(rouse, "merged", "pull_request", merged)).http).toBe(503);
  await rouse.faults({});
  expect((await fromGitHub(rouse, "merged", "pull_request", merged)).status).toBe("accepted");
});

test("unknown, disabled and secretless hooks are closed", async () => {
  const rouse = await start(
    mergedHook,
    { ...mergedHook, id: "paused", enabled: false },
    { ...mergedHook, id: "unset", secret: "${NOT_SET}" },
  );
  for (const [hook, http] of Object.entries({
    nope: 404,
    constructor: 404,
    paused: 404,
    "merged/extra": 404,
    unset: 503,
  })) {
    expect((await fromGitHub(rouse, hook, "pull_request", merged)).http, hook).toBe(http);
  }
});

test("JSON, forms and plain text are all read", async () => {
  const rouse = await start(script({ messageTemplate: "{payload}" }));
  const form = "application/x-www-form-urlencoded";
  const multipart = '--b\r\nContent-Disposition: form-data; name="a"\r\n\r\n1\r\n--b--\r\n';
  const cases = [
    ["Application/JSON; charset=utf-8", '\ufeff{"a": 1}\r\n', '{"a":1}'],
    ["application/cloudevents+json", "[1]", "[1]"],
    [form, '{"a": "b=c+d"}', '{"a":"b=c+d"}'],
    [form, "a=x+y&b=1&b=%C3%A9&__proto__=p", '{"a":"x y","b":["1","é"],"__proto__":"p"}'],
    [form, "disk full", "disk full"],
    ["multipart/form-data; boundary=b", multipart, '{"a":"1"}'],
    ["text/plain", '{"a": 1}', '{"a":1}'],
    ["text/plain", "[ALERT] {payload} is down", "[ALERT] {payload} is down"],
    ["application/x-ndjson", '{"a":1}\n{"a":2}', '{"a":1}\n{"a":2}'],
    ["application/json", JSON.stringify(['\\"', "[".repeat(500)]), JSON.stringify(['\\"', "[".repeat(500)])],
  ];
  for (const [type, body] of cases) await fromScript(rouse, body, { "content-type": type });
  expect((await rouse.messages("webhook:script")).map(({ text }) => text)).toEqual(cases.map(([, , text]) => text));
});

test("a bad body is refused with its cause, and disturbs nothing", async () => {
  const rouse = await start(script());
  await fromScript(rouse, '{"type":"deploy"}');
  for (const [body, type, code] of [
    ['{"a":', "application/json", "bad_json"],
    ["", "application/json", "bad_json"],
    ["payload=%7Bbroken", "application/x-www-form-urlencoded", "bad_json"],
    [`${"[".repeat(200_000)}${"]".repeat(200_000)}`, "application/json", "too_deep"],
    ["nonsense", "multipart/form-data; boundary=b", "bad_form"],
  ]) {
    expect(await fromScript(rouse, body, { "content-type": type })).toMatchObject({ http: 400, error: { code } });
  }
  const texts = (await rouse.messages("webhook:script")).map(({ text }) => text);
  expect(texts).toEqual(['Webhook script received deploy:\n{"type":"deploy"}']);
});

test("25 MiB is accepted, and more is refused with or without a length", async () => {
  const rouse = await start(script({ messageTemplate: "{payload.title}" }));
  const body = `${'{"title":"big","rest":"'.padEnd(25 * 1024 * 1024 - 2, "x")}"}`;
  expect((await fromScript(rouse, body)).status).toBe("accepted");
  expect((await fromScript(rouse, `${body} `)).http).toBe(413);
  const streamed = await rouse.fetch("/webhook/script", {
    method: "POST",
    headers: { authorization: `Bearer ${SECRET}` },
    body: new Blob([body, " "]).stream(),
    duplex: "half",
  });
  expect(streamed.status).toBe(413);
  expect((await rouse.messages("webhook:script")).map(({ text }) => text)).toEqual(["big"]);
});

test("a body that is announced as too large is refused without waiting for it", async () => {
  const rouse = await start(script());
  for (const mebibytes of [26, 4096]) {
    const upload = request(`${rouse.url}/webhook/script`, {
      method: "POST",
      headers: { "content-length": mebibytes * 2 ** 20 },
    });
    upload.on("error", () => {}).write("{");
    const [response] = await once(upload, "response");
    upload.destroy();
    expect(response.statusCode).toBe(413);
  }
});

test("an id above 2^53 keeps every digit", async () => {
  const rouse = await start(
    script({
      messageTemplate: "{payload.id} {payload.ids[0]} {payload.ratio}",
      when: 'payload.id == "820982911946154509"',
    }),
  );
  await fromScript(rouse, '{"id": 820982911946154509, "ids": [-9007199254740993], "ratio": 0.5}');
  expect((await rouse.messages("webhook:script"))[0].text).toBe("820982911946154509 -9007199254740993 0.5");
});

test("long delivery ids and session ids stay short and distinct", async () => {
  const rouse = await start(script({ sessionId: "pr:{payload.number}" }));
  const send = (end) =>
    fromScript(rouse, JSON.stringify({ number: "\n9".repeat(3000) + end }), {
      "idempotency-key": "k".repeat(3000) + end,
    });
  const answers = [await send("a"), await send("b"), await send("a")];
  expect(answers.map(({ status }) => status)).toEqual(["accepted", "accepted", "duplicate"]);
  expect(answers[0].sessionId).not.toBe(answers[1].sessionId);
  expect(answers[0].sessionId).toMatch(/^pr:[!-~]{1,125}$/);
  expect(answers[0].id.length).toBeLessThan(128);
  expect(await rouse.messages(answers[0].sessionId)).toHaveLength(1);
  expect((await fromScript(rouse, '{"number":7}')).sessionId).toBe("pr:7");
});

test("a missing value leaves a warning on the message", async () => {
  const rouse = await start(script({ messageTemplate: "a{payload.nope}b" }));
  await fromScript(rouse, "{}");
  expect(await rouse.messages("webhook:script")).toMatchObject([
    { text: "ab", warnings: ["{payload.nope} has no value"] },
  ]);
});

test("a burst from Sentry becomes one turn, with every event on record", async () => {
  const rouse = await start({
    id: "sentry",
    provider: "sentry",
    secret: "${SECRET}",
    digest: "2m",
    messageTemplate: "{payload.title}.",
  });
  const names = Array.from({ length: 40 }, (_, index) => `e${index}`);
  await Promise.all(names.map((name) => deliver(rouse, "sentry", SENDERS.sentry.make({ secret: SECRET, name }))));
  await rouse.advance(120_000);
  const leads = (await rouse.ended("webhook:sentry", 40)).filter(({ digestOf }) => !digestOf);
  expect(leads).toHaveLength(1);
  const { reply } = await rouse.api("GET", `/api/sessions/webhook:sentry/messages/${leads[0].id}`);
  for (const name of names) expect(reply).toContain(`Café ${name}.`);
});

function save(name, content) {
  const file = join(tempDir(), name);
  writeFileSync(file, content);
  return file;
}

test("`webhook list` prints each URL and what to enter, and no secret", async () => {
  const rouse = await start(mergedHook, script({ provider: "url" }));
  const { stdout } = await rouse.cli(["webhook", "list"]);
  expect(stdout).toContain(`${rouse.url}/webhook/merged\n`);
  expect(stdout).toContain(`${rouse.url}/webhook/script/<secret>\n`);
  expect(stdout).toContain("Payload URL");
  expect(stdout).not.toContain(SECRET);
});

test("`webhook send` delivers a sample or a saved file, and prints the reply", async () => {
  const rouse = await start(mergedHook);
  const sample = await rouse.cli(["webhook", "send", "merged"]);
  expect(sample).toMatchObject({ code: 0, stdout: expect.stringContaining("Merged: Add a dark theme in example/app") });

  const file = save("pr.json", `\ufeff${JSON.stringify(merged, null, 2).replaceAll("\n", "\r\n")}`);
  const args = ["webhook", "send", "merged", file, "--id", "same"];
  expect((await rouse.cli(args)).stdout).toContain(merged.pull_request.title);
  expect((await rouse.cli(args)).stdout).toBe("duplicate: webhook:merged:same\n");

  const wide = await rouse.cli(["webhook", "send", "merged", save("wide.json", Buffer.from("\ufeff{}", "utf16le"))]);
  expect(wide).toMatchObject({ code: 1, stderr: expect.stringContaining("not UTF-8") });
});

test("`webhook send --dry-run` shows verdict, session, agent and text, and stores nothing", async () => {
  const agents = ["first", "reviewer"].map((id) => ({ id, type: "relay" }));
  const config = { webhooks: [{ ...mergedHook, sessionId: "pr:{payload.number}", agent: "reviewer" }], agents };
  const rouse = await startRouse(config);
  const before = await rouse.usage();
  const { stdout } = await rouse.cli([
    "webhook",
    "send",
    "merged",
    save("pr.json", JSON.stringify(closed)),
    "--dry-run",
  ]);
  expect(stdout).toMatch(/Filter +not matched: `payload.pull_request.merged` is false/);
  expect(stdout).toMatch(
    new RegExp(`Session +pr:${closed.number}\nAgent +reviewer\n\nMerged: ${closed.pull_request.title}`),
  );
  const sample = await rouse.cli(["webhook", "send", "merged", "--dry-run", "--json"]);
  expect(JSON.parse(sample.stdout)).toMatchObject({ matched: true, event: "pull_request", sessionId: "pr:42" });
  expect(await rouse.usage()).toEqual(before);
});

test("a guessed event type passes no payload that the sender's own would not", async () => {
  const rouse = await start(
    script({ id: "sentry", provider: "sentry", events: ["issue.created"] }),
    script({ id: "gitlab", provider: "gitlab", events: ["merge_request"] }),
  );
  for (const [hook, payload, verdict] of [
    ["sentry", { action: "created" }, { matched: true, event: "issue" }],
    ["sentry", { action: "resolved" }, { matched: false, event: "issue" }],
    ["gitlab", { object_kind: "merge_request" }, { matched: true, event: "merge_request" }],
    ["gitlab", { object_kind: "push" }, { matched: false, event: "push" }],
  ]) {
    const body = JSON.stringify(payload);
    expect(await rouse.api("POST", `/api/webhooks/${hook}/preview`, { body })).toMatchObject(verdict);
  }
});

test("an id that is not the signed one does not make a copy new", async () => {
  const rouse = await start(script({ provider: "standard" }));
  const request = await SENDERS.standard.make({ secret: SECRET, name: "d1", time: Date.now() });
  const id = "webhook:script:d1";
  expect(await deliver(rouse, "script", request)).toMatchObject({ status: "accepted", id });
  const headers = { ...request.headers, "svix-id": "other", "svix-signature": "v1,none" };
  expect(await deliver(rouse, "script", { ...request, headers })).toMatchObject({ status: "duplicate", id });
});
