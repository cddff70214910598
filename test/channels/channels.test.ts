import { Webhook } from "standardwebhooks";
import { expect, test } from "vitest";
import { blueBubblesStandIn } from "../stand-ins/bluebubbles.ts";
import { discordStandIn } from "../stand-ins/discord.ts";
import { feishuAnswer, feishuStandIn } from "../stand-ins/feishu.ts";
import { slackStandIn } from "../stand-ins/slack.ts";
import { TELEGRAM_GROUP, telegramError, telegramStandIn } from "../stand-ins/telegram.ts";
import { startRouse, until } from "../support/rouse.ts";
import { listen } from "../support/server.ts";

/** Relays `text` to all of the channels. Gives Rouse, and a function that reads the deliveries by channel. */
async function relay(text, channels) {
  const replyTo = channels.map(({ id }) => id);
  const rouse = await startRouse({
    channels,
    alertTo: [],
    cron: [{ id: "job", schedule: "0 0 29 2 *", message: text, replyTo }],
  });
  await rouse.api("POST", "/api/cron/job/trigger");
  const deliveries = async () => {
    const [message] = await rouse.messages("cron:job");
    return Object.fromEntries(message.deliveries.map((delivery) => [delivery.channel, delivery]));
  };
  return { rouse, deliveries };
}

const allServices = () =>
  Promise.all([slackStandIn, telegramStandIn, discordStandIn, feishuStandIn, blueBubblesStandIn].map((make) => make()));

const dropConnection = () => {
  throw new Error("dropped");
};

test("a long reply arrives whole and in order everywhere, and a failed part does not repeat earlier ones", async () => {
  const lines = Array.from({ length: 400 }, (_, index) => `第${index}行 😀 ${"漢字".repeat(12)}`);
  const services = await allServices();
  const [slack, telegram, discord, feishu, imessage] = services;
  const busy = () => new Response("<html>Service Unavailable</html>", { status: 503 });
  for (const service of services) service.script.push(null, busy);
  discord.channel.url += "?thread_id=77";

  const channels = services.map((service) => service.bot ?? service.channel);
  const { rouse } = await relay(lines.map((line) => `**${line}**`).join("\n\n"), channels);

  expect(await rouse.ended("cron:job", 1)).toMatchObject([{ status: "done" }]);
  for (const { posts } of [slack, telegram, discord, feishu, imessage]) {
    expect(posts.length).toBeGreaterThan(1);
    expect(posts.flatMap(({ text }) => text.match(/第.*字/g))).toEqual(lines);
  }
  expect(slack.posts[0]).toMatchObject({ channel: "C0001", unfurl_links: false, unfurl_media: false });
  expect(telegram.posts[0].link_preview_options).toEqual({ is_disabled: true });
  expect(discord.posts[0]).toMatchObject({ allowed_mentions: { parse: [] }, flags: 4, thread: "77" });
});

test("the webhook channel posts the text as written, signed so that the Standard Webhooks library accepts it", async () => {
  const secret = `whsec_${btoa("a key of twenty-four bytes")}`;
  const received = {};
  const { url } = await listen(async (request) => {
    received[new URL(request.url).pathname] = [await request.text(), Object.fromEntries(request.headers)];
    return new Response(null, { status: 204 });
  });
  const text = `**é** <b> ${"x".repeat(50_000)}`;
  const { rouse } = await relay(text, [
    { id: "signed", type: "webhook", url: `${url}/signed`, secret },
    { id: "open", type: "webhook", url: `${url}/open` },
  ]);

  const [{ id }] = await rouse.ended("cron:job", 1);
  expect(new Webhook(secret).verify(...received["/signed"])).toEqual({ id, sessionId: "cron:job", text });
  expect(received["/signed"][1]["webhook-id"]).toBe(id);
  expect(received["/open"][0]).toBe(received["/signed"][0]);
  expect(received["/open"][1]).not.toHaveProperty("webhook-signature");
});

test("a wrong set-up keeps the reply waiting, with its cause and no secret, also when it comes inside a 200", async () => {
  const [slack, telegram, discord, feishu, imessage] = await allServices();
  const website = await listen(() => new Response("<html>Welcome</html>"));
  const login = await listen(() => new Response('<html><form><input name="key" type="password"></form></html>'));
  const cases = [
    [{ type: "webhook", url: login.url }, "login page"],
    [{ ...slack.bot, token: "xoxb-hush" }, "invalid_auth"],
    [{ ...slack.bot, channel: "C0404" }, "channel_not_found"],
    [{ ...slack.webhook, url: `${slack.webhook.url}hush` }, "no_service"],
    [{ ...slack.webhook, url: website.url }, "Welcome"],
    [{ ...telegram.channel, token: "1:hush" }, "Unauthorized"],
    [{ ...telegram.channel, chatId: "404" }, "chat not found"],
    [{ ...discord.channel, url: `${discord.channel.url}hush` }, "Unknown Webhook"],
    [{ ...feishu.channel, secret: "hush" }, "19021"],
    [{ ...feishu.channel, url: `${feishu.channel.url}hush` }, "19001"],
    [{ ...imessage.channel, password: "hush" }, "401"],
    [{ type: "custom" }, "has no code"],
  ];
  const channels = cases.map(([channel], index) => ({ ...channel, id: `c${index}` }));
  const { deliveries } = await relay("hello", channels);

  await until(async () => Object.values(await deliveries()).filter(({ error }) => error).length === cases.length);
  const found = await deliveries();
  for (const [index, [, cause]] of cases.entries()) {
    expect(found[`c${index}`]).toMatchObject({ status: "waiting", error: expect.stringContaining(cause) });
  }
  expect(JSON.stringify(found)).not.toContain("hush");
});

test("a refusal inside a 200 ends the delivery at once", async () => {
  const [slack, , , feishu] = await allServices();
  slack.script.push(Response.json({ ok: false, error: "invalid_arguments" }));
  feishu.script.push(feishuAnswer(19024, "Key Words Not Found"));
  const { rouse, deliveries } = await relay("hello", [slack.bot, feishu.channel]);

  expect(await rouse.ended("cron:job", 1)).toMatchObject([{ status: "dead" }]);
  expect(await deliveries()).toMatchObject({
    slack: { status: "dead", error: expect.stringContaining("invalid_arguments") },
    feishu: { status: "dead", error: expect.stringContaining("19024") },
  });
  expect([slack.requests, feishu.requests]).toEqual([1, 1]);
});

test("a rate limit is waited out for as long as the service asks", async () => {
  const [slack, telegram, discord, feishu] = await allServices();
  slack.script.push(new Response(null, { status: 429, headers: { "retry-after": "600" } }));
  telegram.script.push(telegramError(429, "Too Many Requests", { retry_after: 600 }));
  discord.script.push(Response.json({ message: "rate limited", retry_after: 599.5, global: false }, { status: 429 }));
  feishu.script.push(feishuAnswer(11232, "frequency limited"));
  const { rouse, deliveries } = await relay("hello", [
    slack.webhook,
    telegram.channel,
    discord.channel,
    feishu.channel,
  ]);
  const posted = () => [slack, telegram, discord, feishu].map(({ posts }) => posts.length);

  await until(async () => (await deliveries()).feishu?.status === "sent");
  await rouse.advance(400_000);
  expect(posted()).toEqual([0, 0, 0, 1]);
  await rouse.advance(200_000);
  await rouse.ended("cron:job", 1);
  expect(posted()).toEqual([1, 1, 1, 1]);
});

test("Telegram: a group that became a supergroup is followed, and refused markup is sent as plain text", async () => {
  const [moved, picky] = [await telegramStandIn(), await telegramStandIn()];
  moved.script.push(telegramError(400, "Bad Request: group chat was upgraded", { migrate_to_chat_id: TELEGRAM_GROUP }));
  picky.script.push(telegramError(400, "Bad Request: can't parse entities"));
  const channels = [moved.channel, { ...picky.channel, id: "picky" }];
  const { rouse } = await relay("**a** < [b](https://example.com)", channels);

  expect(await rouse.ended("cron:job", 1)).toMatchObject([{ status: "done" }]);
  expect(moved.posts).toMatchObject([{ chat_id: TELEGRAM_GROUP, shown: "a < b" }]);
  expect(picky.posts).toMatchObject([{ shown: "a < b (https://example.com)" }]);
});

test("iMessage: a Mac that is away is waited for, and a send that may have gone out is never repeated", async () => {
  const [asleep, tunnel, erring, lost] = await Promise.all(Array.from({ length: 4 }, blueBubblesStandIn));
  asleep.script.push(dropConnection);
  tunnel.script.push(new Response("error code: 1033", { status: 530 }));
  erring.script.push(null, Response.json({ status: 500, error: { type: "iMessage Error" } }, { status: 500 }));
  lost.script.push(null, dropConnection);
  const channels = Object.entries({ asleep, tunnel, erring, lost }).map(([id, { channel }]) => ({ ...channel, id }));
  const { rouse, deliveries } = await relay("hello", channels);

  await rouse.ended("cron:job", 1);
  const unknown = { status: "dead", error: expect.stringContaining("may have been sent") };
  const sent = { status: "sent" };
  expect(await deliveries()).toMatchObject({ asleep: sent, tunnel: sent, erring: unknown, lost: unknown });
  expect([asleep.posts.length, tunnel.posts.length, erring.requests, lost.requests]).toEqual([1, 1, 2, 2]);
});
