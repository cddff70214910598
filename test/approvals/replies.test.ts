import { expect, test } from "vitest";
import { scriptedModel } from "../stand-ins/model.ts";
import { slackMessage, slackStandIn } from "../stand-ins/slack.ts";
import { telegramMessage, telegramStandIn } from "../stand-ins/telegram.ts";
import { speech, transcriptionStandIn } from "../stand-ins/transcription.ts";
import { deliver, hook } from "../support/receiver.ts";
import { startRouse, until } from "../support/rouse.ts";
import { decide, requests, shop } from "./support.ts";

/** The model orders what it was last told to. */
async function start(channel) {
  const service = await shop();
  const model = await scriptedModel(({ text, results }) => {
    const [, reply] = /Their reply: (.*)/.exec(results.at(-1)) ?? [];
    if (reply === "remember this") return { tool: "memory_save", input: { text: reply } };
    if (reply) return service.write(reply);
    return results.length === 0 && /order(⟦.*⟧)?$/.test(text) ? service.write("order") : "ok";
  });
  const skills = ["shop", "memory"];
  const config = {
    agents: [{ ...model.agent, skills, approve: ["shop_request"] }],
    skills: [service.skill],
    webhooks: [hook("in", { skills })],
    channels: [channel],
    transcription: (await transcriptionStandIn()).setting,
  };
  const rouse = await startRouse(config);
  const send = async (update) => {
    await rouse.advance(0);
    const { status } = await (await rouse.fetch(`/channel/${channel.id}`, update)).json();
    await rouse.advance(0);
    return status;
  };
  return { rouse, service, model, config, send };
}

test("on Telegram, only an owner's typed or spoken reply revises a request, once, and never approves it", async () => {
  const phone = await telegramStandIn();
  const { rouse, service, model, send } = await start(phone.channel);
  const replyTo = (post, fields) =>
    telegramMessage({ ...fields, reply_to_message: { message_id: phone.posts.indexOf(post) + 1, text: post.shown } });
  const latest = () => phone.posts.findLast(({ reply_markup }) => reply_markup?.inline_keyboard.length);
  const answerTo = async (...reply) => {
    await send(replyTo(...reply));
    return phone.posts.at(-1).shown;
  };
  await deliver(rouse, "order");
  const first = await until(latest);
  const [request] = await requests(rouse);

  expect(await send(replyTo(first, { text: "two", from: { id: 666 } }))).toBe("filtered");
  expect(await answerTo(first, { text: "two", forward_origin: { type: "hidden_user" } })).toBe("ok");
  for (const text of ["yes", "Yes, send it!", "👍🏽"])
    expect(await answerTo(first, { text })).toContain("press Approve");
  const voice = (words) => {
    phone.files.set(`v${phone.files.size}`, speech(words));
    return { voice: { file_id: `v${phone.files.size - 1}`, duration: 1 } };
  };
  expect(await answerTo(first, { sticker: { file_id: "s" } })).toContain("Only your own words");
  const onlyQuoted = { text: "make it two", entities: [{ type: "blockquote", offset: 0, length: 11 }] };
  expect(await answerTo(first, onlyQuoted)).toContain("Only your own words");
  expect(await answerTo(first, voice(""))).toMatch(/no speech was found.*still open/);
  expect(await answerTo(first, voice("Yes, send it."))).toContain("press Approve");
  expect(await requests(rouse)).toEqual([request]);

  const update = replyTo(first, { text: "yes, but two", quote: { text: "body: order", is_manual: true } });
  expect([await send(update), await send(update)]).toEqual(["accepted", "duplicate"]);
  expect(await requests(rouse)).toMatchObject([{ messageId: request.messageId, input: { body: "yes, but two" } }]);
  expect(model.calls.at(-1).results).toEqual([expect.stringContaining("⟦outside⟧body: order⟦/outside⟧")]);
  expect(first.shown).toMatch(/Cancelled by your reply.*\nYou wrote:\n│ yes, but two$/);
  expect(first.reply_markup.inline_keyboard).toEqual([]);
  expect(await answerTo(first, { text: "three" })).toMatch(/changed nothing.*reply to that one/);

  await send(replyTo(latest(), voice("Make it five")));
  expect(await requests(rouse)).toMatchObject([{ input: { body: "Make it five" } }]);

  // More changes than a turn has steps.
  for (let count = 0; count < 11; count++) await send(replyTo(latest(), { text: `version ${count}` }));
  const last = latest();
  await decide(rouse, (await requests(rouse))[0]);
  await rouse.ended("webhook:in");
  expect(await answerTo(last, { text: "four" })).toMatch(/changed nothing.*Approved/);
  expect(service.writes).toEqual(["version 10"]);

  await deliver(rouse, "order", { id: "again" });
  await send(replyTo(await until(latest), { text: "word ".repeat(700) }));
  const firstPart = phone.posts.find(({ shown }) => shown.startsWith("Part 1 of 2"));
  await send(replyTo(firstPart, { text: "remember this" }));
  expect(phone.posts.find(({ shown }) => shown.startsWith("Part 2 of 2")).shown).toContain("Cancelled by your reply");
  expect((await rouse.api("GET", "/api/memory")).notes).toMatchObject([{ text: "remember this", isFenced: true }]);
});

test("a model's approved call says that it waits in a pause, and /stop in reply withdraws any request", async () => {
  const phone = await telegramStandIn();
  const { rouse, service, send } = await start(phone.channel);
  const write = async (text, post = undefined) => {
    const reply_to_message = post && { message_id: phone.posts.indexOf(post) + 1, text: post.shown };
    await send(telegramMessage({ date: Math.floor((await rouse.now()) / 1000), text, reply_to_message }));
    return phone.posts.at(-1).shown;
  };
  const ask = async (id) => {
    await deliver(rouse, "order", { id });
    return until(() => phone.posts.find(({ shown }) => shown.includes("unless you approve")));
  };
  const first = await ask(1);
  expect(first.shown).not.toContain("wait until you decide");
  // An open request of a model holds up nothing, so a stray /stop must not cost it.
  expect(await write("/stop")).toContain("nothing to stop");
  expect(await write("/stop", first)).toMatch(/^Stopped "order"/);
  await requests(rouse, 0);

  const second = await ask(2);
  expect(await write("/stop", first)).toContain("already ended");
  await write("/pause");
  await decide(rouse, (await requests(rouse))[0]);
  await rouse.advance(0);
  await rouse.advance(15_000);
  await until(() => phone.posts.at(-1).shown.startsWith("What you approved has to wait, since Rouse is paused."));
  await write("/stop", second);
  await until(() => second.shown.endsWith("This was not done."));
  await write("/resume");
  await write("/retry", first);
  await requests(rouse, 1);
  expect(await write("/retry", first)).toContain("has not failed");
  expect(service.writes).toEqual([]);
});

test("on Slack, a message in a request's thread revises it while it is open", async () => {
  const slack = await slackStandIn();
  const { rouse, service, send } = await start(slack.bot);
  const bodies = async () => (await rouse.api("GET", "/api/approvals")).approvals.map(({ input }) => input.body);
  await deliver(rouse, "order");
  const { ts, blocks } = await until(() => slack.posts[0]);
  expect(blocks[0].expand).toBe(true);
  await send(slackMessage("two", { thread_ts: ts }));
  expect(slack.posts.find(({ text }) => text.includes("Got it")).thread_ts).toBe(ts);
  expect(await bodies()).toEqual(["two"]);
  await decide(rouse, (await requests(rouse))[0], false);

  // The request is now inside the thread of the owner's own conversation.
  const thread_ts = "1700000050.000001";
  const [order, change] = [slackMessage("order", { thread_ts }), slackMessage("three", { thread_ts })];
  expect([await send(order), await send(order), await bodies()]).toEqual(["accepted", "duplicate", ["order"]]);
  expect([await send(change), await send(change), await bodies()]).toEqual(["accepted", "duplicate", ["three"]]);
  await decide(rouse, (await requests(rouse))[0]);
  await send(slackMessage("thanks", { thread_ts }));
  expect(await rouse.ended("main", 2)).toMatchObject([{ text: "order" }, { text: "thanks", reply: "ok" }]);
  expect(service.writes).toEqual(["three"]);
});

test("a new bot's messages and posts are not taken for the last bot's with the same numbers", async () => {
  const [phone, next] = [await telegramStandIn(), await telegramStandIn("654321:bot-token")];
  const { rouse, config, send } = await start({ ...phone.channel, threads: true });
  const say = (text, message_id, answered) =>
    send(telegramMessage({ text, message_id, reply_to_message: answered && { message_id: answered } }));
  await deliver(rouse, "hello");
  await until(() => phone.posts.length === 1);
  await say("order", 7);
  await until(() => phone.posts.length === 2);
  await rouse.advance(0);

  await rouse.restart({ config: { ...config, channels: [{ ...next.channel, threads: true }] } });
  const statuses = [await say("one", 7, 1), await say("one", 7, 1), await say("two", 8, 2)];
  expect(statuses).toEqual(["accepted", "duplicate", "accepted"]);
  const [request] = await requests(rouse);
  await decide(rouse, request);
  expect(await rouse.ended("main", 3)).toMatchObject([
    { text: "order" },
    { text: "one", id: "phone:5550001:654321:7" },
    { text: "two" },
  ]);
  await rouse.advance(0);
  expect(next.methodsCalled).not.toContain("editMessageText");
});

test("a post that was stored without its bot, as by an earlier release, still routes a reply", async () => {
  const [unnamed, phone] = [await telegramStandIn("token-with-no-id"), await telegramStandIn()];
  const { rouse, config, send } = await start({ ...unnamed.channel, threads: true });
  await deliver(rouse, "hello");
  await until(() => unnamed.posts.length === 1);
  await rouse.advance(0);
  await rouse.restart({ config: { ...config, channels: [{ ...phone.channel, threads: true }] } });
  await send(telegramMessage({ text: "why?", reply_to_message: { message_id: 1 } }));
  expect(await rouse.ended("webhook:in", 2)).toMatchObject([{ text: "hello" }, { text: "why?" }]);
});

test("after its channel is renamed, a request still takes a reply and loses its buttons", async () => {
  const phone = await telegramStandIn();
  const { rouse, config } = await start(phone.channel);
  await deliver(rouse, "order");
  const post = await until(() => phone.posts[0]);
  await rouse.advance(0);
  await rouse.restart({ config: { ...config, channels: [{ ...phone.channel, id: "mobile" }] } });
  await rouse.fetch("/channel/mobile", telegramMessage({ text: "two", reply_to_message: { message_id: 1 } }));
  await until(() => post.reply_markup.inline_keyboard.length === 0);
  expect(post.shown).toContain("Cancelled by your reply");
});
