import { describe, expect, test } from "vitest";
import { scriptedModel } from "../stand-ins/model.ts";
import { telegramStandIn } from "../stand-ins/telegram.ts";
import { emit, named } from "../support/events.ts";
import { deliver, hook, numbered, pathOf, receiver, status } from "../support/receiver.ts";
import { startRouse, until } from "../support/rouse.ts";

const MINUTE = 60_000;
const IN = "webhook:in";

describe("alerts", () => {
  async function withAlerts(script) {
    const model = await scriptedModel(script);
    const alerts = await receiver("alerts");
    const webhooks = [hook("in", { replyTo: [] }), hook("other", { replyTo: [] })];
    return { alerts, rouse: await startRouse({ agents: [model.agent], channels: [alerts.channel], webhooks }) };
  }

  test("100 messages that die of one cause raise one alert, and recovery one more", async () => {
    let serial = 0;
    const { rouse, alerts } = await withAlerts(() =>
      serial < 100 ? new Response(`bad request ${serial++}`, { status: 400 }) : "ok",
    );
    for (const [index, text] of numbered(100).entries()) await deliver(rouse, text, { to: index % 2 ? "in" : "other" });
    await until(async () => (await named(rouse, "message:dead")).length === 100);
    expect((await rouse.api("GET", "/api/status")).agents).toMatchObject([{ state: "failing", working: false }]);
    expect(await rouse.api("POST", "/api/messages/retry", { status: "dead" })).toEqual({ count: 100 });
    await Promise.all([rouse.ended(IN, 50), rouse.ended("webhook:other", 50), rouse.ended("rouse:alerts", 2)]);
    expect(alerts.texts).toEqual([
      expect.stringMatching(
        /the agent "assistant" could not handle a message from the webhook "(in|other)".*400.*stopped trying.*try it again in the dashboard\.$/s,
      ),
      expect.stringContaining('the agent "assistant" has recovered'),
    ]);
    expect((await rouse.api("GET", "/api/status")).ok).toBe(true);
  });

  test("an outage alerts after 15 minutes with the number waiting, and a short one not at all", async () => {
    let isDown = true;
    const { rouse, alerts } = await withAlerts(() => (isDown ? status(503) : "ok"));
    await deliver(rouse, "brief");
    await until(async () => (await named(rouse, "problem:opened")).length === 1);
    isDown = false;
    await rouse.advance(MINUTE);
    await until(async () => (await named(rouse, "problem:closed")).length === 1);

    isDown = true;
    for (const [index, text] of numbered(3).entries()) await deliver(rouse, text, { to: index ? "in" : "other" });
    await until(async () => (await rouse.api("GET", "/api/status")).problems[0]?.waiting === 3);
    await rouse.advance(14 * MINUTE);
    expect(alerts.texts).toEqual([]);
    await rouse.advance(MINUTE);
    await until(() => alerts.texts.length === 1);
    expect(alerts.texts[0]).toMatch(/the agent "assistant" is unavailable.*503.*3 messages are kept waiting/s);
    isDown = false;
    await rouse.advance(5 * MINUTE);
    await until(() => alerts.texts.length === 2);
    expect(alerts.texts[1]).toContain("has recovered");
  });

  test("a wrong set-up alerts at once, without the secret", async () => {
    const model = await scriptedModel(["ok"], { apiKey: "right" });
    const alerts = await receiver();
    const config = { agents: [{ ...model.agent, apiKey: "${KEY}" }], channels: [alerts.channel] };
    const rouse = await startRouse(config, { env: { KEY: "sk-wrong-0123456789" } });
    await rouse.send("hello");
    await until(() => alerts.texts.length === 1);
    expect(alerts.texts[0]).toMatch(/is not set up right[\s\S]*401/);
    const shown = [alerts.texts, await rouse.messages(), await rouse.api("GET", "/api/status")];
    expect(JSON.stringify(shown)).not.toContain("sk-wrong");
  });

  test("deaths that come and go within the quiet period get one more alert, after it", async () => {
    const { rouse, alerts } = await withAlerts(({ text }) => (text.includes("bad") ? status(400) : "ok"));
    for (const [id, text] of ["bad", "good"].entries()) await deliver(rouse, text, { id });
    await until(() => alerts.texts.length === 2);
    for (const [id, text] of ["bad", "good", "bad", "good"].entries()) await deliver(rouse, text, { id: id + 2 });
    await until(async () => (await named(rouse, "problem:closed")).length === 3);
    expect(alerts.texts).toHaveLength(2);
    await rouse.advance(15 * MINUTE);
    await until(() => alerts.texts.length === 4);
    await rouse.advance(60 * MINUTE);
    expect(alerts.texts.map((text) => /could not handle|recovered/.exec(text)[0])).toEqual([
      "could not handle",
      "recovered",
      "could not handle",
      "recovered",
    ]);
  });

  test("a death that is dismissed while its alert waits gets no alert", async () => {
    const { rouse, alerts } = await withAlerts(({ text }) => (text.includes("bad") ? status(400) : "ok"));
    for (const [id, text] of ["bad", "good"].entries()) await deliver(rouse, text, { id });
    await until(() => alerts.texts.length === 2);
    for (const [id, text] of ["bad", "good"].entries()) await deliver(rouse, text, { id: id + 2 });
    await until(async () => (await named(rouse, "problem:closed")).length === 2);
    await rouse.api("POST", "/api/messages/skip", { status: "dead" });
    await rouse.advance(0);
    await rouse.advance(60 * MINUTE);
    expect(alerts.texts).toHaveLength(2);
  });

  test("an agent that has recovered shows as working, beside the message that it gave up", async () => {
    const { rouse, alerts } = await withAlerts(({ text }) => (text.includes("bad") ? status(400) : "ok"));
    for (const [id, text] of ["bad", "good"].entries()) await deliver(rouse, text, { id });
    await until(() => alerts.texts.length === 2);
    const { stdout } = await rouse.cli(["status"]);
    expect(stdout).toMatch(/^agent +assistant +ok/m);
    expect(stdout).toMatch(/agent:assistant gave up on 1 earlier message: .*400.*rouse messages retry/);
  });

  test("recovery is announced also when the trouble changed on the way", async () => {
    const { rouse, alerts } = await withAlerts([() => status(401), () => status(503), "ok"]);
    await deliver(rouse, "m0");
    await until(() => alerts.texts.length === 2);
    expect(alerts.texts[1]).toMatch(/has recovered[\s\S]*401/);
  });

  test("skipping what waits is no recovery, and a wrong key stays a problem", async () => {
    const { rouse, alerts } = await withAlerts(() => status(401));
    await deliver(rouse, "m0");
    await until(() => alerts.texts.length === 1);
    await rouse.api("POST", `${pathOf((await rouse.messages(IN))[0])}/skip`);
    await rouse.advance(MINUTE);
    expect((await rouse.api("GET", "/api/status")).problems).toMatchObject([{ kind: "setup", waiting: 0 }]);
    await rouse.restart({ config: { channels: [alerts.channel] } });
    await rouse.tick();
    await until(async () => (await named(rouse, "problem:closed")).length === 1);
    await rouse.advance(MINUTE);
    expect(await rouse.messages("rouse:alerts")).toHaveLength(1);
  });

  test("an event trigger whose session is down shows as failing, and loses no event", async () => {
    const rouse = await startRouse({ events: [{ id: "e", on: "ping" }] });
    await rouse.faults({ storage: "Session" });
    await emit(rouse, "ping", {});
    await until(async () => (await rouse.api("GET", "/api/status")).triggers[0].state === "failing");
    await rouse.faults({});
    await rouse.ended("event:e");
    await until(async () => (await rouse.api("GET", "/api/status")).ok);
  });

  test("an alert that dies raises no alert", async () => {
    const model = await scriptedModel(() => status(400));
    const alerts = await receiver("alerts", () => status(400));
    const rouse = await startRouse({ agents: [model.agent], channels: [alerts.channel] });
    await rouse.send("hello");
    await until(async () => (await named(rouse, "problem:opened")).length === 2);
    await rouse.advance(60 * MINUTE);
    expect(await rouse.messages("rouse:alerts")).toMatchObject([{ status: "dead" }]);
  });
});

test("when the first channel breaks, the owner's other chat is told, and gets no other alert", async () => {
  let isRevoked = true;
  const [out, machine] = [await receiver("out", () => isRevoked && status(401)), await receiver("machine")];
  const phone = await telegramStandIn();
  const rouse = await startRouse({
    agents: [{ id: "keyless", type: "openai", model: "m", baseUrl: machine.channel.url, apiKey: "${NO_KEY}" }],
    channels: [out.channel, machine.channel, phone.channel],
    webhooks: [hook("in", { agent: "relay" }), hook("asks")],
  });
  await deliver(rouse, "one");
  await until(() => phone.posts.length);
  isRevoked = false;
  await until(async () => {
    await rouse.advance(300_000);
    return phone.posts.length === 2;
  });
  await deliver(rouse, "two", { to: "asks" });
  await until(() => out.texts.some((text) => text.includes('the agent "keyless" is not set up right')));
  expect(phone.posts.map(({ shown }) => shown.split("\n")[0])).toEqual([
    'Rouse: the channel "out" is not set up right.',
    'Rouse: the channel "out" has recovered.',
  ]);
  expect(machine.posts).toEqual([]);
});
