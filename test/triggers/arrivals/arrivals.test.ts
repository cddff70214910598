import { expect, test } from "vitest";
import { startMailbox } from "../../stand-ins/google-mailbox.ts";
import { deliver, hook, numbered, receiver } from "../../support/receiver.ts";
import { startRouse, until } from "../../support/rouse.ts";
import { spent } from "../../support/usage.ts";
import { arrivals, backtest, problems, recorded, replay, texts } from "./support.ts";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

test("what a filter dropped is on record with its reason, and comes back once in one command", async () => {
  const quiet = hook("quiet", { when: "false", keepFiltered: false });
  const rouse = await startRouse(
    { webhooks: [hook("in", { when: "payload.n > 5" }), quiet] },
    { now: "2030-01-01T00:00:00Z" },
  );
  await rouse.faults({ lostAnswer: "record" });
  for (const n of [1, 2, 3]) await deliver(rouse, `m${n}`, { n });
  const large = "x".repeat(100_000);
  for (const _ of [1, 2]) await deliver(rouse, "m9", { n: 9, large });
  for (const text of numbered(3)) await deliver(rouse, text, { to: "quiet" });
  const [counted, accepted, , , first] = await recorded(rouse, 7);
  expect(counted).toMatchObject({ trigger: "webhook:quiet", outcome: "filtered", count: 3, payloadOmitted: true });
  expect(accepted).toMatchObject({ outcome: "accepted", sessionId: "webhook:in", messageId: "webhook:in:m9" });
  expect(first).toMatchObject({ outcome: "filtered", reason: "`payload.n > 5` is false" });
  expect((await arrivals(rouse, "trigger=webhook:in&payload=true")).map(({ payload }) => payload)).toEqual([
    { text: "m9", n: 9, large },
    ...[3, 2, 1].map((n) => ({ text: `m${n}`, n })),
  ]);
  expect((await rouse.api("GET", "/api/arrivals/summary")).triggers).toMatchObject({
    "webhook:in": { accepted: 1, filtered: 3, refused: 0, lastAt: accepted.at, lastReason: first.reason },
    "webhook:quiet": { filtered: 3 },
  });
  expect((await rouse.cli(["arrivals", "list"])).stdout).toMatch(/filtered ×3.*`false` is false/);
  expect((await rouse.cli(["arrivals", "show", first.id])).stdout).toContain('"text": "m1"');
  expect((await rouse.cli(["arrivals", "list", "--trigger", "in"])).stderr).toContain("name one of: webhook:in");
  expect(await replay(rouse, first)).toMatchObject({ status: "filtered" });
  await expect(replay(rouse, counted)).rejects.toThrow(/409.*not kept/);
  await expect(replay(rouse, { id: "nope" })).rejects.toThrow("404");
  await expect(arrivals(rouse, "outcome=lost")).rejects.toThrow("400");

  await rouse.restart({ config: { webhooks: [hook("in", { when: "payload.n > 1" })] } });
  const all = ["arrivals", "replay", "--trigger", "webhook:in", "--outcome", "filtered"];
  expect((await rouse.cli(all)).stdout).toContain("Replayed 2 of 3. Today's config filters 1");
  expect((await rouse.cli([...all, "--force"])).stdout).toContain("Replayed 1 of 3. 2 had a message already.");
  const named = await rouse.cli(["arrivals", "replay", counted.id, accepted.id]);
  expect(named).toMatchObject({ code: 1, stdout: expect.stringContaining("webhook:quiet is gone") });
  expect(await texts(rouse, "webhook:in")).toEqual(["m9", "m2", "m3", "m1", "m9"]);

  await rouse.faults({ storage: "EventBus" });
  expect(await deliver(rouse, "unrecorded", { n: 0 })).toMatchObject({ code: 200, status: "filtered" });
  await rouse.faults({});
  await rouse.advance(8 * DAY);
  expect(await arrivals(rouse)).toEqual([]);
});

test("a wrong secret is a problem until a delivery passes, and after that strangers are only counted", async () => {
  const out = await receiver();
  const webhooks = [hook("in", { secret: "${HOOK}", replyTo: [] }), hook("own", { provider: "custom" })];
  const rouse = await startRouse(
    { channels: [out.channel], webhooks },
    { env: { HOOK: "mistyped" }, now: "2030-01-01T00:00:00Z" },
  );
  expect((await rouse.api("GET", "/api/status")).triggers[1]).toMatchObject({ id: "own", state: "off" });
  await rouse.api("POST", "/api/webhooks/in/send", { body: "{}" });
  expect((await deliver(rouse, "private words")).code).toBe(401);
  await until(() => out.texts.length > 0);
  expect(out.texts[0]).toMatch(/webhook "in".*mismatch.*same as HOOK/s);

  await rouse.restart({ env: { HOOK: "hook-secret" } });
  await deliver(rouse, "passes");
  await until(async () => (await problems(rouse)).length === 0);
  await rouse.ended("webhook:in", 2);
  await rouse.advance(0);
  const post = (secret, body) =>
    rouse.fetch("/webhook/in", {
      method: "POST",
      headers: { authorization: `Bearer ${secret}`, "content-type": "application/json" },
      body,
    });
  const flood = await spent(rouse, async () => {
    for (const _ of numbered(50)) await post("guess", "private words");
  });
  expect(flood.rowsWritten).toBeLessThan(25);
  expect(flood.requests).toBeLessThan(25);
  await post("hook-secret", "{broken");
  const refused = await recorded(rouse, 52, "outcome=refused&payload=true");
  expect(refused).toMatchObject([
    { count: 1, reason: expect.stringContaining("not valid JSON") },
    { count: 51, reason: expect.stringContaining("mismatch") },
  ]);
  expect(JSON.stringify(refused)).not.toMatch(/private|guess/);
  expect(await problems(rouse)).toEqual([]);

  await rouse.restart();
  expect((await rouse.api("GET", "/api/arrivals/summary")).triggers["webhook:in"].refused).toBe(52);
});

test("a sender's answer does not wait for the record", async () => {
  const rouse = await startRouse({ webhooks: [hook("in", { when: "payload.wanted" })] });
  await rouse.faults({ held: "record" });
  expect(await deliver(rouse, "one", { wanted: true })).toMatchObject({ code: 200, status: "accepted" });
  expect(await deliver(rouse, "two", { wanted: false })).toMatchObject({ code: 200, status: "filtered" });
  await rouse.ended("webhook:in");
  expect(await arrivals(rouse)).toEqual([]);
  await rouse.faults({});
  expect(await recorded(rouse, 2)).toHaveLength(2);
});

test("refusals that go on for hours get a counter an hour", async () => {
  const rouse = await startRouse({ webhooks: [hook("in", { secret: "another" })] }, { now: "2030-01-01T00:00:00Z" });
  await deliver(rouse, "first");
  await recorded(rouse, 1);
  for (let total = 2; total <= 15; total++) {
    await rouse.advance(5 * MINUTE);
    await deliver(rouse, "again");
    await recorded(rouse, total);
    await rouse.advance(6 * MINUTE);
  }
  await rouse.restart();
  expect((await arrivals(rouse)).map(({ count }) => count)).toEqual([3, 6, 6]);
});

test("the day's summary reads few rows however many have come, and still follows the counts", async () => {
  const events = numbered(20, "t").map((id) => ({ id, on: "storm", when: "false" }));
  const rouse = await startRouse({ events, webhooks: [hook("in", { when: "false", keepFiltered: false })] });
  const summary = async () => (await rouse.api("GET", "/api/arrivals/summary")).triggers;
  await deliver(rouse, "m0");
  for (const _ of numbered(15)) await rouse.api("POST", "/api/events", { name: "storm", data: {} });
  await recorded(rouse, 301);
  await summary();
  await deliver(rouse, "m1");
  await recorded(rouse, 302);
  const totals = { "event:t0": { filtered: 15 }, "webhook:in": { filtered: 2 } };
  const { rowsRead } = await spent(rouse, async () => expect(await summary()).toMatchObject(totals));
  expect(rowsRead).toBeLessThan(50);
  await rouse.advance(23 * HOUR);
  expect(await summary()).toMatchObject(totals);
  await rouse.advance(3 * HOUR);
  expect(await summary()).toEqual({});
});

test("expectEvery alerts on silence, also over a time longer than arrivals are kept", async () => {
  const out = await receiver();
  const backup = hook("in", { expectEvery: "10d", when: "payload.text != 'failed'", replyTo: [] });
  const rouse = await startRouse({ channels: [out.channel], webhooks: [backup] });
  await rouse.tick();
  await rouse.advance(9 * DAY);
  await deliver(rouse, "done");
  await recorded(rouse, 1);
  await rouse.advance(9 * DAY);
  await deliver(rouse, "failed");
  await rouse.advance(23 * HOUR);
  expect(await problems(rouse)).toEqual([]);
  await rouse.advance(2 * HOUR);
  await until(() => out.texts.length === 1);
  expect(out.texts[0]).toContain("expectEvery is 10d");
  await deliver(rouse, "done again");
  await until(() => out.texts.length === 2);
  expect(out.texts[1]).toContain("recovered");

  await rouse.advance(11 * DAY);
  expect(await problems(rouse)).toMatchObject([{ subject: "webhook:in" }]);
  await rouse.restart({ config: { channels: [out.channel] } });
  await rouse.tick();
  expect(await problems(rouse)).toEqual([]);
});

test("rules choose for webhooks and events, by the time of arrival in the config's zone", async () => {
  const rules = [
    { when: "payload.level > 3", sessionId: "urgent", messageTemplate: "Now: {payload.text}" },
    { when: "now.weekday == 'TUE' && now.hour == 8 && now.minute in [30, 31]" },
  ];
  const events = [{ id: "disk", on: "disk:*", rules: [{ when: "data.full", messageTemplate: "{event} {data.name}" }] }];
  const config = { timezone: "Asia/Tokyo", webhooks: [hook("in", { rules })], events };
  const rouse = await startRouse(config, { now: "2030-01-07T23:30:00Z" });
  await deliver(rouse, "fire", { level: 5 });
  await deliver(rouse, "early", { level: 1 });
  await rouse.advance(HOUR);
  expect((await deliver(rouse, "late")).reason).toMatch(/^no rule matches; rules\[0\].when: .*level/);
  expect(await texts(rouse, "urgent")).toEqual(["Now: fire"]);
  const [, early] = await recorded(rouse, 3);
  await replay(rouse, early);
  expect(await texts(rouse, "webhook:in")).toEqual(["early", "early"]);

  await rouse.api("POST", "/api/events", { name: "other", data: {} });
  for (const full of [false, true])
    await rouse.api("POST", "/api/events", { name: "disk:a", data: { full, name: "sda" } });
  const heard = await recorded(rouse, 2, "trigger=event:disk&payload=true");
  expect(heard).toMatchObject([
    { event: "disk:a", outcome: "accepted", payload: { full: true }, text: "disk:a sda" },
    { event: "disk:a", outcome: "filtered", payload: { full: false } },
  ]);
  expect(await replay(rouse, heard[1], { force: true })).toMatchObject({ status: "accepted", sessionId: "event:disk" });
  expect(await backtest(rouse, config)).toMatchObject({ arrivals: 5, changes: [], unjudged: [] });
});

test("a filtered mail is kept without its body, which a backtest misses and a replay fetches", async () => {
  const { google, rouse, poll } = await startMailbox({ rules: [{ subject: "bill" }], messageTemplate: "{mail.body}" });
  const text = `${"Dear reader. ".repeat(30)}The end`;
  google.receive({ subject: "news", text });
  await poll();
  const [mail] = await recorded(rouse, 1, "payload=true");
  expect(mail).toMatchObject({ outcome: "filtered", reason: "no rule matches", payload: { subject: "news" } });
  expect(mail.payload).not.toHaveProperty("body");

  const judged = (rules) => backtest(rouse, { gmail: [google.entry({ rules, messageTemplate: "{mail.body}" })] });
  expect(await judged([{ subject: "news" }])).toMatchObject({
    changes: [{ after: { outcome: "accepted" } }],
    unjudged: [{ count: 1, reason: expect.stringContaining("body") }],
  });
  expect((await judged([{ from: "${BOSS}" }])).unjudged[0].reason).toContain("BOSS");
  await replay(rouse, mail, { force: true });
  expect((await texts(rouse, "gmail:inbox"))[0]).toContain("The end");
});
