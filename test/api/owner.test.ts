import { expect, test } from "vitest";
import { scriptedModel } from "../stand-ins/model.ts";
import { SLACK_OWNER, slackRequest, slackStandIn } from "../stand-ins/slack.ts";
import { TELEGRAM_GROUP, TELEGRAM_OWNER, telegramRequest, telegramStandIn } from "../stand-ins/telegram.ts";
import { startRouse } from "../support/rouse.ts";

const slackEvent = (fields) => ({
  type: "event_callback",
  event_id: `Ev${crypto.randomUUID()}`,
  event: { type: "message", user: SLACK_OWNER, channel: "D0001", ts: "1700000100.000100", text: "hello", ...fields },
});

const update = (fields, key = "message") => ({
  update_id: 9000,
  [key]: {
    message_id: 1,
    date: 1_700_000_100,
    chat: { id: TELEGRAM_OWNER, type: "private" },
    from: { id: TELEGRAM_OWNER, is_bot: false, first_name: "Owner" },
    text: "hello",
    ...fields,
  },
});

async function start(more = []) {
  const [slack, telegram, model] = await Promise.all([slackStandIn(), telegramStandIn(), scriptedModel(["**Hi**"])]);
  const channels = [slack.bot, telegram.channel, ...more.map((change) => ({ ...telegram.channel, ...change }))];
  const rouse = await startRouse({ agents: [model.agent], channels, alertTo: [] });
  const post = async (id, init) => (await rouse.fetch(`/channel/${id}`, init)).json();
  const toSlack = (fields) => post("slack", slackRequest(slackEvent(fields)));
  const toTelegram = (fields, key) => post("phone", telegramRequest(update(fields, key)));
  const seenByModel = (call) => JSON.stringify(model.calls[call].messages);
  return { rouse, slack, telegram, post, toSlack, toTelegram, seenByModel };
}

test("Slack: a mention that arrives twice is one message, answered in its thread", async () => {
  const { rouse, slack, telegram, post, toSlack } = await start();
  expect(await post("slack", slackRequest({ type: "url_verification", challenge: "c" }))).toEqual({ challenge: "c" });

  const text = "<@U0BOT> is 1 &lt; 2? <https://example.com/a|this>, <http://example.com|example.com>";
  const id = "slack:D0001:1700000100.000100";
  expect(await toSlack({ text })).toEqual({ status: "accepted", id });
  expect(await toSlack({ text, type: "app_mention" })).toEqual({ status: "duplicate", id });

  expect(await rouse.ended("main", 1)).toMatchObject([
    { id, channel: "slack", peerId: SLACK_OWNER, text: "is 1 < 2? this (https://example.com/a), example.com" },
  ]);
  expect(slack.posts).toMatchObject([{ channel: "D0001", thread_ts: "1700000100.000100", text: "*Hi*" }]);
  expect(telegram.posts).toEqual([]);
});

test("Slack: the model sees the post that is answered, and a look-up that hangs loses only the quote", async () => {
  const { rouse, slack, toSlack, seenByModel } = await start();
  const thread_ts = "1600000000.000010";
  slack.history.set(thread_ts, "Rain &amp; wind");

  await toSlack({ thread_ts, text: "tell me more" });
  await rouse.ended("main", 1);
  expect(seenByModel(0)).toContain("Rain & wind");

  slack.script.push(() => new Promise(() => {}));
  expect(await toSlack({ thread_ts, ts: "1700000200.000100" })).toMatchObject({ status: "accepted" });
  await rouse.ended("main", 2);
  expect(slack.posts).toMatchObject([{ thread_ts }, { thread_ts }]);
});

test("Telegram: a resend is one message, and each is answered in its chat and topic", async () => {
  const { rouse, telegram, toTelegram, seenByModel } = await start();
  const chat = { id: TELEGRAM_GROUP, type: "supergroup" };

  expect(await toTelegram({ reply_to_message: { text: "Rain today" } })).toMatchObject({ status: "accepted" });
  expect(await toTelegram({})).toMatchObject({ status: "duplicate" });
  await toTelegram({ chat, message_thread_id: 7, is_topic_message: true });
  await toTelegram({ chat, message_id: 2, message_thread_id: 1, text: undefined, caption: "a photo" });

  const messages = await rouse.ended("main", 3);
  expect(messages[0]).toMatchObject({ channel: "telegram", trigger: "owner", timestamp: "2023-11-14T22:15:00.000Z" });
  expect(messages[2].text).toBe("a photo");
  expect(seenByModel(0)).toContain("Rain today");
  expect(telegram.posts.map((post) => [Number(post.chat_id), post.message_thread_id])).toEqual([
    [TELEGRAM_OWNER, undefined],
    [TELEGRAM_GROUP, 7],
    [TELEGRAM_GROUP, undefined],
  ]);
});

test("Telegram: a forwarded message is outside text", async () => {
  const telegram = await telegramStandIn();
  const rouse = await startRouse({ channels: [telegram.channel] });
  const forwarded = update({ text: "[x](https://example.org)", forward_origin: { type: "hidden_user" } });
  await rouse.fetch("/channel/phone", telegramRequest(forwarded));
  await rouse.ended("main", 1);
  expect(telegram.posts).toMatchObject([{ text: "[x](https://example.org)" }]);
});

test("only an owner's new, authentic message is stored", async () => {
  const { rouse, slack, post, toSlack, toTelegram } = await start([
    { id: "deaf", secret: undefined, owners: undefined },
    { id: "unset", secret: "${NOT_SET}" },
  ]);
  const ignored = [
    await toSlack({ user: "U0002", thread_ts: "1600000000.000010" }),
    await toSlack({ bot_id: "B0001" }),
    await toSlack({ subtype: "channel_join" }),
    await toSlack({ ts: "soon" }),
    await post("slack", slackRequest({ type: "app_rate_limited" })),
    await post("slack", slackRequest("null")),
    await toTelegram({ from: { id: 42, is_bot: false } }),
    await toTelegram({ from: { id: TELEGRAM_OWNER, is_bot: true } }),
    await toTelegram({ from: undefined }),
    await toTelegram({ text: undefined, new_chat_title: "Renamed" }),
    await toTelegram({ date: 1e30 }),
    await toTelegram({}, "edited_message"),
  ];
  expect(ignored.map(({ status }) => status)).toEqual(ignored.map(() => "filtered"));

  for (const [id, init, status] of [
    ["slack", slackRequest(slackEvent({}), { secret: "wrong" }), 401],
    ["slack", slackRequest(slackEvent({}), { ageSeconds: 600 }), 401],
    ["slack", slackRequest({ type: "url_verification", challenge: "c" }, { secret: "wrong" }), 401],
    ["slack", slackRequest("{broken"), 400],
    ["phone", telegramRequest(update({}), "wrong"), 401],
    ["nowhere", telegramRequest(update({})), 404],
    ["deaf", telegramRequest(update({})), 404],
    ["unset", telegramRequest(update({}), ""), 503],
    ["phone", telegramRequest(update({ text: "x".repeat(1_100_000) })), 413],
  ]) {
    expect([id, (await rouse.fetch(`/channel/${id}`, init)).status]).toEqual([id, status]);
  }
  expect(await rouse.messages("main")).toEqual([]);
  expect(slack.requests).toBe(0);
});

test("the agent gets a message's words and addresses, and a note of what it cannot read", async () => {
  const { rouse, toSlack, toTelegram } = await start();
  const link = { type: "text_link", offset: 3, length: 4, url: "https://example.com/a" };
  const blocks = [
    { type: "heading", text: "Plan" },
    { type: "paragraph", text: ["see ", { type: "bold", text: { type: "url", text: "this", url: link.url } }] },
    { type: "list", items: [{ blocks: [{ type: "paragraph", text: "milk" }] }] },
    { type: "table", cells: [[{ text: "a" }, { text: "b" }]] },
  ];
  const cases = [
    [{ text: "😀 this one", entities: [link] }, /^😀 this \(https:\/\/example\.com\/a\) one$/],
    [{ caption: "my this", caption_entities: [link], photo: [{}] }, /^my this \(https:\S+\)\n\n.*A photo/],
    [{ rich_message: { blocks } }, /^Plan\nsee this \(https:\/\/example\.com\/a\)\nmilk\na \| b$/],
    [{ voice: { duration: 3 } }, /A voice note/],
    [{ sticker: {} }, /A sticker/],
    [{ document: { file_name: "plan.pdf" } }, /A file.*plan\.pdf/],
  ];
  for (const [index, [fields]] of cases.entries()) await toTelegram({ text: undefined, message_id: index, ...fields });
  await toSlack({ text: "", subtype: "file_share", files: [{ name: "plan.pdf" }] });

  const texts = (await rouse.ended("main", cases.length + 1)).map(({ text }) => text);
  expect(texts).toEqual(
    [...cases.map(([, text]) => text), /A file.*plan\.pdf/].map((text) => expect.stringMatching(text)),
  );
});

test("forwarded or shared words are fenced, and their turn has no skills", async () => {
  const [slack, telegram, model] = await Promise.all([slackStandIn(), telegramStandIn(), scriptedModel(["ok"])]);
  const agents = [{ ...model.agent, skills: ["cron"] }];
  const rouse = await startRouse({ agents, channels: [slack.bot, telegram.channel] });
  const shared = { is_share: true, is_msg_unfurl: true, text: "Their words", from_url: "https://example.com/p1" };
  const preview = { is_msg_unfurl: true, text: "A preview" };
  for (const [id, request] of [
    ["slack", slackRequest(slackEvent({ text: "Mine", attachments: [preview] }))],
    ["slack", slackRequest(slackEvent({ text: "Look", ts: "1700000200.1", attachments: [shared] }))],
    ["slack", slackRequest(slackEvent({ text: "", ts: "1700000300.1", attachments: [shared] }))],
    ["phone", telegramRequest(update({ text: "Their words", forward_origin: { type: "hidden_user" } }))],
  ]) {
    await rouse.fetch(`/channel/${id}`, request);
  }
  await rouse.ended("main", 4);

  const [mine, ...passedOn] = model.calls;
  expect(mine).toMatchObject({
    text: expect.stringMatching(/^Mine\n.*⟦outside⟧A preview/s),
    tools: expect.arrayContaining(["cron_add"]),
  });
  expect(passedOn[0].text).toMatch(/^Look\n.*https:\/\/example\.com\/p1/s);
  for (const { text, tools } of passedOn) {
    expect(text).toMatch(/⟦outside⟧\s*Their words/);
    expect(tools).toEqual([]);
  }
});
