import { expect, test } from "vitest";
import { startGoogle } from "../stand-ins/google.ts";
import { notesServer } from "../stand-ins/mcp.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { openclawGateway } from "../stand-ins/openclaw.ts";
import { post, rss, webSite } from "../stand-ins/site.ts";
import { deliver, gate, hook, receiver, status } from "../support/receiver.ts";
import { runCli, startRouse, until } from "../support/rouse.ts";
import { listen } from "../support/server.ts";

const KEY = "key-0123456789";
const laptop = { id: "laptop", type: "node", node: "macbook", token: "node-token-0123456789" };
const pinging = ({ results }) => (results.length > 0 ? "OK" : { tool: "doctor_ping" });

async function doctor(rouse, ...args) {
  const { code, stdout } = await rouse.cli(["doctor", "--json", ...args]);
  const checks = Object.fromEntries(JSON.parse(stdout).checks.map(({ subject, ...check }) => [subject, check]));
  return { code, stdout, checks };
}

test("each part is tried for real, and nothing is woken or moved", async () => {
  const [model, out, google] = await Promise.all([scriptedModel(pinging), receiver(), startGoogle()]);
  const [site, notes] = await Promise.all([webSite({ blog: rss([post(1)]) }), notesServer(KEY)]);
  const gateway = await openclawGateway();
  const rouse = await startRouse({
    agents: [
      { ...model.agent, skills: ["cron"] },
      laptop,
      { id: "claw", type: "openclaw", url: gateway.url, token: gateway.token },
    ],
    channels: [out.channel],
    skills: [{ id: "notes", type: "mcp", url: notes.url, headers: { authorization: `Bearer ${KEY}` } }],
    gmail: [google.entry()],
    watches: [
      { id: "blog", type: "feed", url: `${site.url}/blog` },
      { id: "unused", type: "feed", url: `${site.url}/none`, enabled: false },
    ],
  });
  const node = await rouse.spawnCli(["connect", "macbook", "--exec", "exit 1"], {
    env: { ROUSE_NODE_TOKEN: laptop.token },
  });
  await rouse.tick();
  await rouse.advance(0);
  const events = async () => (await rouse.api("GET", "/api/events")).events.map(({ name }) => name);
  await until(async () => node.stdout.includes("Connected") && (await events()).includes("node:connected"));
  const before = { events: await events(), asked: site.asked.length, calls: google.calls.length };
  site.pages.blog = rss([post(2), post(1)]);

  const { code, checks } = await doctor(rouse);
  const ok = { ok: true };
  expect(checks).toEqual({
    pause: ok,
    tick: ok,
    alarm: ok,
    kv: ok,
    "agent:assistant": ok,
    "agent:laptop": { ok: true, cause: "it is set up; no turn was started" },
    "agent:claw": ok,
    "channel:out": ok,
    "skill:notes": ok,
    "gmail:inbox": ok,
    "watch:blog": ok,
    "node:macbook": ok,
  });
  expect(code).toBe(0);
  expect(model.calls.map(({ tools, results }) => [tools, results])).toEqual([
    [["doctor_ping"], []],
    [["doctor_ping"], ["pong"]],
  ]);
  expect(out.texts).toEqual(["This is a test from rouse doctor."]);
  expect(site.asked).toHaveLength(before.asked + 1);
  expect(google.calls).toHaveLength(before.calls + 1);
  expect(await events()).toEqual(before.events);
  expect(await rouse.api("POST", "/api/watches/blog/check")).toEqual({ found: 1 });

  const quiet = await rouse.cli(["doctor", "--no-post"]);
  expect(quiet.stdout).toMatch(/^ok +channel:out +it is set up; nothing was posted$/m);
  expect(out.texts.filter((text) => text.includes("doctor"))).toHaveLength(1);
});

test("each failure has its cause, and none shows a secret", async () => {
  const held = gate();
  const [locked, silent] = await Promise.all([
    scriptedModel(["OK"], { apiKey: "another" }),
    scriptedModel(() => held.opened.then(() => "late")),
  ]);
  const out = await receiver("out", () => new Response(`${KEY} is not known`, { status: 403 }));
  const [google, site, notes] = await Promise.all([startGoogle(), webSite(), notesServer(KEY)]);
  const headers = { authorization: "Bearer ${KEY}" };
  const config = {
    agents: [{ ...locked.agent, apiKey: "${KEY}" }, { ...silent.agent, id: "silent", timeout: "1s" }, laptop],
    channels: [out.channel, { id: "bare", type: "custom" }],
    skills: [{ id: "notes", type: "mcp", url: notes.url, headers, tools: ["absent"] }],
    webhooks: [hook("in", { secret: "${HOOK_SECRET}" })],
    gmail: [google.entry()],
    watches: [{ id: "blog", type: "feed", url: `${site.url}/blog` }],
    alertTo: [],
  };
  google.revoke();
  const rouse = await startRouse(config, { env: { KEY } });
  await rouse.tick();
  await rouse.faults({ kv: "throwing" });

  const { code, checks, stdout } = await doctor(rouse);
  held.open();
  const failed = (cause, fix?) => ({
    ok: false,
    cause: expect.stringContaining(cause),
    ...(fix && { fix: expect.stringContaining(fix) }),
  });
  expect(checks).toMatchObject({
    tick: { ok: true },
    kv: failed("429"),
    "agent:assistant": failed("[secret]"),
    "agent:silent": failed("no answer within 1 s"),
    "channel:out": failed("[secret] is not known"),
    "channel:bare": failed("has no code"),
    "skill:notes": failed('no tool "absent"'),
    "webhook:in": failed("HOOK_SECRET is not set", "secret put HOOK_SECRET"),
    "gmail:inbox": failed("revoked", "gmail auth"),
    "watch:blog": failed("404"),
    "node:macbook": failed("not connected", "rouse connect macbook"),
  });
  expect(stdout).not.toContain(KEY);
  expect(code).toBe(1);
});

test("a wrong set-up and a service out of reach come with what mends them", async () => {
  const answering = (code) => listen(() => status(code));
  const [gone, down, expired] = await Promise.all([404, 521, 526].map(answering));
  const config = {
    channels: [
      { id: "gone", type: "slack", url: "${SLACK_URL}" },
      { id: "down", type: "webhook", url: down.url },
    ],
    watches: [{ id: "blog", type: "feed", url: expired.url }],
    alertTo: [],
  };
  const rouse = await startRouse(config, { env: { SLACK_URL: gone.url } });
  await rouse.tick();
  expect((await doctor(rouse)).checks).toMatchObject({
    "channel:gone": { ok: false, fix: expect.stringContaining("secret put SLACK_URL") },
    "channel:down": { ok: false, fix: expect.stringContaining("cannot reach localhost") },
    "watch:blog": { ok: false, fix: expect.stringContaining("renew the certificate") },
  });
});

test.each([
  [200, {}, "does not answer like Rouse"],
  [404, { error: { code: "not_found", message: "there is no such GET route" } }, "older than this command"],
])("a server that has no doctor (%i) is named as such", async (code, body, said) => {
  const { url } = await listen(() => Response.json(body, { status: code }));
  const result = await runCli(["doctor", "--url", url], { env: { ROUSE_TOKEN: KEY } });
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining(said) });
});

test("a restart during a check ends it, and is not blamed on the part", async () => {
  const out = await receiver("out", () => gate().opened);
  const rouse = await startRouse({ channels: [out.channel] });
  await rouse.tick();
  const running = doctor(rouse);
  await until(() => out.posts.length === 1);
  await rouse.restart();
  expect((await running).checks["channel:out"]).toMatchObject({ ok: false, fix: "run this again" });
});

test("the check of the tick waits for one, and gives up like that of the alarm", async () => {
  const rouse = await startRouse({});
  /** Does `step` until the check has ended. */
  async function checkWhile(subject, step) {
    let check = null;
    const asked = rouse.api("POST", `/api/doctor/${subject}`).then((answer) => (check = answer));
    await until(() => step().then(() => check));
    return asked;
  }
  const wait = () => rouse.advance(30_000);
  expect(await checkWhile("tick", wait)).toMatchObject({ ok: false, fix: expect.stringContaining("15 minutes") });
  expect(await checkWhile("tick", rouse.tick)).toEqual({ subject: "tick", ok: true });
  await rouse.advance(180_000);
  expect(await checkWhile("tick", wait)).toMatchObject({ ok: false });
  await rouse.faults({ alarms: "lost" });
  expect(await checkWhile("alarm", wait)).toMatchObject({ ok: false, cause: "an alarm did not ring within 20 s" });

  await expect(rouse.api("POST", "/api/doctor/agent:none")).rejects.toThrow("404");
  await expect(rouse.api("POST", "/api/doctor/kv", { post: "no" })).rejects.toThrow("400");
  expect((await rouse.fetch("/api/doctor/kv", { method: "POST" })).status).toBe(401);
});

test("a pause is told of and kept, and a channel that leads to a webhook wakes nothing", async () => {
  const model = await scriptedModel(["OK"]);
  const rouse = await startRouse({});
  const headers = { authorization: "Bearer hook-secret" };
  const channels = [{ id: "back", type: "webhook", url: `${rouse.url}/webhook/in`, headers }];
  await rouse.restart({ config: { agents: [{ ...model.agent, skills: ["cron"] }], channels, webhooks: [hook()] } });
  await rouse.api("POST", "/api/pause");
  await rouse.tick();

  const paused = await doctor(rouse);
  const untried = { ok: true, cause: "not tried, since Rouse is paused" };
  expect(paused.checks).toMatchObject({
    pause: { ok: false, fix: "run `rouse resume`" },
    tick: { ok: true },
    "agent:assistant": untried,
    "channel:back": untried,
  });
  expect([paused.code, model.calls]).toEqual([1, []]);

  await rouse.api("POST", "/api/resume");
  expect((await doctor(rouse)).checks).toMatchObject({
    "agent:assistant": { ok: true, cause: expect.stringContaining("did not call the tool") },
    "channel:back": { ok: true, cause: expect.stringContaining("not woken") },
  });
  expect(await rouse.messages("webhook:in")).toEqual([]);
});

test("a spent budget, a secret that never matched and a watch that keeps failing each fail their check", async () => {
  const [model, site] = [await scriptedModel(["OK"]), await webSite({ blog: () => status(500) })];
  const rouse = await startRouse({
    agents: [{ ...model.agent, budget: { turnsPerDay: 1 } }],
    webhooks: [hook("in", { secret: "another-secret" })],
    watches: [{ id: "blog", type: "feed", url: `${site.url}/blog` }],
  });
  await rouse.tick();
  await rouse.send("Hello");
  await deliver(rouse, "refused").catch(() => {});
  await rouse.ended("main");
  await until(async () => (await rouse.api("GET", "/api/status")).problems.length === 2);
  site.pages.blog = rss([post(1)]);

  const { code, checks } = await doctor(rouse);
  expect(checks).toMatchObject({
    "agent:assistant": { ok: false, cause: expect.stringContaining("budget is spent") },
    "webhook:in": { ok: false, fix: expect.stringContaining("secret at the sender") },
    "watch:blog": { ok: false, cause: expect.stringContaining("HTTP 500") },
  });
  expect([code, model.calls.length]).toEqual([1, 1]);
});

test("a chat service's URL that answers with a login page fails", async () => {
  const { url } = await listen(
    () => new Response("<title>Log in</title>", { headers: { "content-type": "text/html" } }),
  );
  const channels = [
    ...["discord", "slack", "feishu"].map((type) => ({ id: type, type, url })),
    { id: "imessage", type: "imessage", url, password: KEY, chatGuid: "chat" },
    { id: "telegram", type: "telegram", apiUrl: url, token: "1:token", chatId: 1 },
  ];
  const rouse = await startRouse({ channels });
  for (const { id } of channels)
    expect(await rouse.api("POST", `/api/doctor/channel:${id}`)).toMatchObject({ subject: `channel:${id}`, ok: false });
});

test("an agent with no skills is offered no tool, so a model that has none passes", async () => {
  const model = await scriptedModel(["OK"]);
  const rouse = await startRouse({ agents: [model.agent] });
  expect(await rouse.api("POST", "/api/doctor/agent:assistant")).toEqual({ subject: "agent:assistant", ok: true });
  expect(model.calls.map(({ tools }) => tools)).toEqual([[]]);
});
