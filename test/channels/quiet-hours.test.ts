import { expect, test } from "vitest";
import { decide, requests, shop, startAsking } from "../approvals/support.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { TELEGRAM_OWNER, telegramMessage, telegramRequest, telegramStandIn } from "../stand-ins/telegram.ts";
import { deliver, hook, numbered, pathOf, receiver, status } from "../support/receiver.ts";
import { startRouse, until } from "../support/rouse.ts";
import { spent } from "../support/usage.ts";

const IN = "webhook:in";
const quietHours = "22:00-07:30";
const [EVENING, NIGHT, MORNING] = ["2031-01-01T21:50:00Z", "2031-01-01T23:00:00Z", "2031-01-02T07:30:00.000Z"];
const MINUTE = 60_000;

const goTo = async (rouse, time, less = 0) => rouse.advance(Date.parse(time) - less - (await rouse.now()));
const problems = async (rouse) => (await rouse.api("GET", "/api/status")).problems;
const holds = async (rouse, session = IN) =>
  (await rouse.messages(session)).map(({ deliveries }) => deliveries[0]?.heldUntil);
const configOf = (channel, more = {}) => ({ channels: [{ quietHours, ...channel }], webhooks: [hook()], ...more });

function write(rouse, text, id) {
  const [from, chat] = [
    { id: TELEGRAM_OWNER, is_bot: false },
    { id: TELEGRAM_OWNER, type: "private" },
  ];
  const message = { message_id: id, date: 1, from, chat, text };
  return rouse.fetch("/channel/phone", telegramRequest({ update_id: id, message }));
}

test("posts wait at no cost, through a restart and a clock change, and go out in order when the hours end", async () => {
  const [quiet, loud] = [await receiver("quiet"), await receiver("loud")];
  const rouse = await startRouse(
    {
      timezone: "Europe/Berlin",
      channels: [{ ...quiet.channel, quietHours }, loud.channel],
      webhooks: [hook("in", { replyTo: ["quiet", "loud"] })],
    },
    { now: "2031-03-29T21:05:00Z" },
  );
  const end = "2031-03-30T05:30:00.000Z";
  for (const text of numbered(3)) await deliver(rouse, text);
  await rouse.advance(MINUTE);
  expect([quiet.texts, loud.texts, await holds(rouse)]).toEqual([[], numbered(3), [end, end, end]]);
  const [first] = await rouse.messages(IN);
  expect(first.status).toBe("replying");
  const { stdout } = await rouse.cli(["messages", "show", first.id, "--session", IN], { env: { TZ: "Europe/Berlin" } });
  expect(stdout).toMatch(/quiet waiting until its quiet hours end at .*07:30/);

  await rouse.restart();
  await rouse.tick();
  await rouse.advance(MINUTE);
  const before = (await rouse.usage()).Session;
  // Each of the 15 minutes of the tick's round comes once, so the session is visited.
  for (let step = 0; step < 15; step++) {
    await rouse.advance(31 * MINUTE);
    await rouse.tick();
  }
  const after = await rouse.usage();
  expect(after.Session).toMatchObject({ rowsWritten: before.rowsWritten, alarms: before.alarms });
  expect(await spent(rouse, () => goTo(rouse, end, MINUTE))).toMatchObject({ rowsWritten: 0 });
  expect([quiet.texts, await problems(rouse)]).toEqual([[], []]);

  await goTo(rouse, end);
  expect([quiet.texts, loud.texts]).toEqual([numbered(3), numbered(3)]);
  expect(await holds(rouse)).toEqual([undefined, undefined, undefined]);
});

test("a command that prints a reply says that its post is held", async () => {
  const cron = [{ id: "job", at: "2099-01-01", message: "hello" }];
  const rouse = await startRouse(configOf((await receiver()).channel, { cron }), { now: NIGHT });
  const { stdout, stderr } = await rouse.cli(["cron", "trigger", "job"], { env: { TZ: "UTC" } });
  expect(stdout).toContain("hello");
  expect(stderr).toMatch(/The post to out waits until its quiet hours end at .*07:30/);
});

test("an answer to the owner passes what its own session holds, and keeps its place by day", async () => {
  const phone = await telegramStandIn();
  const config = configOf(phone.channel, { webhooks: [hook("in", { sessionId: "main" })], alertTo: [] });
  const rouse = await startRouse(config, { now: NIGHT });
  const shown = () => phone.posts.map((post) => post.shown);
  await deliver(rouse, "held");
  await write(rouse, "answer", 1);
  await rouse.advance(0);
  expect([shown(), await holds(rouse, "main")]).toEqual([["answer"], [MORNING, undefined]]);
  await goTo(rouse, MORNING);
  expect(shown()).toEqual(["answer", "held"]);

  phone.script.push(status(429, { "retry-after": "600" }));
  await deliver(rouse, "a");
  await write(rouse, "b", 2);
  await deliver(rouse, "c");
  await write(rouse, "d", 3);
  await rouse.advance(0);
  await until(async () => {
    await rouse.advance(10 * MINUTE);
    return phone.posts.length === 6;
  });
  expect(shown().slice(2)).toEqual(["a", "b", "c", "d"]);
});

test("an alert waits, and a skipped post is never sent", async () => {
  const [out, broken] = [await receiver(), await receiver("broken", () => status(401))];
  const channels = [{ ...out.channel, quietHours }, broken.channel];
  const webhooks = [hook(), hook("other", { replyTo: "broken" })];
  const rouse = await startRouse({ channels, webhooks, alertTo: "out" }, { now: NIGHT });
  await deliver(rouse, "unwanted");
  await deliver(rouse, "fails", { to: "other" });
  await until(async () => (await holds(rouse, "rouse:alerts"))[0] === MORNING);
  await rouse.api("POST", `${pathOf((await rouse.messages(IN))[0])}/skip`);
  expect([out.texts, await holds(rouse)]).toEqual([[], [undefined]]);
  await goTo(rouse, MORNING);
  expect(out.texts).toEqual([expect.stringContaining('channel "broken" is')]);
});

test("requests for approval wait, and one that was decided meanwhile is never posted", async () => {
  const phone = await telegramStandIn();
  const { rouse, service } = await startAsking({ channels: [{ ...phone.channel, quietHours }] }, {}, { now: NIGHT });
  await deliver(rouse, "decided");
  const [request] = await requests(rouse);
  await deliver(rouse, "open", { id: "open" });
  await requests(rouse, 2);
  await rouse.advance(0);
  expect(await holds(rouse, "rouse:approvals")).toEqual([MORNING, MORNING]);
  await decide(rouse, request);
  await until(async () => (await holds(rouse))[0] === MORNING);
  expect([phone.posts, service.writes]).toEqual([[], ["decided"]]);
  await goTo(rouse, MORNING);
  expect(phone.posts.map(({ shown }) => shown).sort()).toEqual([
    expect.stringMatching(/^Result: .*wrote decided/s),
    expect.stringMatching(/asks to run.*body: open/s),
  ]);
});

test("a change that is asked for outside the chat is answered at night too", async () => {
  const out = await receiver();
  const { rouse } = await startAsking({ channels: [{ ...out.channel, quietHours }] }, {}, { now: NIGHT });
  await deliver(rouse, "order");
  await decide(rouse, (await requests(rouse))[0], false, "shorter");
  expect(await until(() => out.texts[0])).toMatch(/make the call again.*shorter/);
});

test("what the owner asked for is never held: a request, a revision, a reminder and a one-time job", async () => {
  const [phone, service] = [await telegramStandIn(), await shop()];
  const [at, schedule] = ["2031-01-01T23:30", "30 23 * * *"];
  const jobs = [
    { id: "a", message: "once", at },
    { id: "b", message: "reminder", schedule, reminder: true },
    { id: "c", message: "daily", schedule },
  ];
  const model = await scriptedModel(({ text, results }) => {
    if (text.endsWith("schedule")) return results.length ? "set" : jobs.map((input) => ({ tool: "cron_add", input }));
    if (!text.includes("order")) return `ran ${text}`;
    return results.length ? "left it" : service.write("order");
  });
  const agents = [{ ...model.agent, skills: ["cron", "shop"], approve: ["shop_request"] }];
  const config = { agents, skills: [service.skill], webhooks: [hook("in", { skills: ["shop"] })] };
  const rouse = await startRouse(configOf({ ...phone.channel }, config), { now: EVENING });
  const shown = () => phone.posts.map((post) => post.shown.split(/[.\n]/)[0]);
  await deliver(rouse, "order");
  await until(() => phone.posts[0]);
  await goTo(rouse, NIGHT);
  await write(rouse, "schedule", 1);
  await rouse.ended("main");
  await write(rouse, "order", 2);
  await until(() => phone.posts[2]);
  await rouse.fetch("/channel/phone", telegramMessage({ text: "leave it", reply_to_message: { message_id: 1 } }));
  await rouse.ended(IN);
  await rouse.advance(60 * MINUTE);
  const asks = "assistant asks to run shop_request";
  expect(shown().sort()).toEqual(["Got it", asks, asks, "left it", "ran once", "reminder", "set"]);
  await goTo(rouse, MORNING);
  expect(shown().slice(7)).toEqual(["ran daily"]);
});

test("a reply in parts that has begun is finished, also after a restart, and the next one waits", async () => {
  let isDown = true;
  const out = await receiver("out", ({ text }) => isDown && text.startsWith("two") && status(503));
  const parts = ["one ---------- ", "two ---------- ", "three ---------"];
  const rouse = await startRouse(configOf({ ...out.channel, maxBytes: 16 }, { alertTo: [] }), { now: EVENING });
  await deliver(rouse, parts.join(""), { id: "long" });
  await deliver(rouse, "next");
  await rouse.advance(0);
  await goTo(rouse, NIGHT);
  expect([out.texts, await holds(rouse)]).toEqual([parts.slice(0, 1), [undefined, MORNING]]);
  await rouse.restart();
  isDown = false;
  await until(async () => {
    await rouse.advance(5 * MINUTE);
    return out.texts.length > 2;
  });
  expect([out.texts, await holds(rouse)]).toEqual([parts, [undefined, MORNING]]);
});

test("posts that were failing when the hours began keep no problem open, and no answer from the gate", async () => {
  const phone = await telegramStandIn();
  const config = configOf(phone.channel, { webhooks: [hook("in", { sessionId: "s:{payload.text}" })], alertTo: [] });
  const rouse = await startRouse(config, { now: EVENING });
  phone.script.push(...numbered(100).map(() => status(503)));
  for (const text of numbered(3)) await deliver(rouse, text);
  for (let step = 0; step < 4; step++) await rouse.advance(2 * MINUTE);
  expect(await problems(rouse)).toMatchObject([{ subject: "channel:phone" }]);
  const tried = phone.requests;
  await goTo(rouse, NIGHT);
  await rouse.advance(MINUTE);
  expect([phone.requests, await problems(rouse)]).toEqual([tried, []]);

  phone.script.length = 1;
  await write(rouse, "answer", 1);
  await rouse.advance(0);
  await rouse.advance(10 * MINUTE);
  expect(phone.posts).toMatchObject([{ shown: "answer" }]);
  await goTo(rouse, MORNING);
  await rouse.advance(MINUTE);
  expect(phone.posts.map(({ shown }) => shown).sort()).toEqual(["answer", ...numbered(3)]);
});

test("once the hours are removed, the next tick frees the posts of every session", async () => {
  const out = await receiver();
  const config = configOf(out.channel, { webhooks: [hook("in", { sessionId: "s:{payload.text}" })] });
  const rouse = await startRouse(config, { now: NIGHT });
  await rouse.tick();
  for (const text of numbered(6)) await deliver(rouse, text);
  await rouse.advance(MINUTE);
  expect(out.texts).toEqual([]);
  await rouse.restart({ config: { ...config, channels: [out.channel] } });
  await rouse.tick();
  await rouse.advance(0);
  expect(out.texts.sort()).toEqual(numbered(6));
});

test("new hours apply to what is held, whether they end sooner or later", async () => {
  const out = await receiver();
  const rouse = await startRouse(configOf(out.channel), { now: NIGHT });
  const deploy = async (hours) => {
    await rouse.restart({ config: configOf({ ...out.channel, quietHours: hours }) });
    await rouse.tick();
    await rouse.advance(0);
  };
  await deliver(rouse, "first");
  await rouse.advance(0);
  await deploy("22:00-06:00");
  await goTo(rouse, "2031-01-02T06:00:00Z");
  expect(out.texts).toEqual(["first"]);

  await goTo(rouse, "2031-01-02T23:00:00Z");
  await deliver(rouse, "second");
  await rouse.advance(0);
  await deploy("22:00-09:00");
  await goTo(rouse, "2031-01-03T08:00:00Z");
  expect([out.texts, await holds(rouse)]).toEqual([["first"], [undefined, "2031-01-03T09:00:00.000Z"]]);
  await goTo(rouse, "2031-01-03T09:00:00Z");
  expect(out.texts).toEqual(["first", "second"]);
});

test("a renamed channel is known again whatever its hours, so it gets no reply twice", async () => {
  const [held, sent] = [await receiver("held"), await receiver("sent")];
  const configWith = (...channels) => ({ channels, webhooks: [hook("in", { replyTo: channels.map(({ id }) => id) })] });
  const rouse = await startRouse(configWith({ ...held.channel, quietHours }, sent.channel), { now: NIGHT });
  await deliver(rouse, "once");
  await rouse.advance(0);
  await rouse.restart({ config: configWith(held.channel, { ...sent.channel, id: "renamed", quietHours }) });
  await rouse.tick();
  expect(await rouse.ended(IN)).toMatchObject([{ status: "done" }]);
  expect([held.texts, sent.texts]).toEqual([["once"], ["once"]]);
});
