import { expect, test } from "vitest";
import { slackSocketStandIn } from "../stand-ins/slack-socket.ts";
import { TELEGRAM_OWNER, telegramRequest } from "../stand-ins/telegram.ts";
import { telegramUpdatesStandIn } from "../stand-ins/telegram-updates.ts";
import { runCli, runtime, until } from "../support/rouse.ts";
import { heardBy, serveProject } from "./served-project.ts";

const files = (...channels) => ({ "openclaw.json": JSON.stringify({ channels, alertTo: [] }) });
const problemsOf = async (server) => (await server.get("/api/status")).problems;
const problem = (server, cause) =>
  until(async () => (await problemsOf(server)).find((each) => each.cause.includes(cause)));
const mended = (server) => until(async () => (await problemsOf(server)).length === 0);
const hears = (server, texts) => expect.poll(() => heardBy(server), { timeout: 30_000 }).toEqual(texts);

async function reload(server, ...channels) {
  const reloads = server.count("Reloaded");
  server.save("openclaw.json", files(...channels)["openclaw.json"]);
  await server.printed("Reloaded", reloads + 1);
}

test("a polled Telegram bot is heard through failures and reloads", async () => {
  const bot = await telegramUpdatesStandIn();
  bot.webhook = { url: "https://elsewhere.example/hook" };
  bot.write("one");
  const server = await serveProject(runtime, files(bot.channel));
  const doctor = () => runCli(["doctor", "--no-post", "--url", server.url], { cwd: server.cwd });

  // A webhook that is set is a problem, and stays.
  expect(await problem(server, "has a webhook")).toMatchObject({ subject: "channel:phone", kind: "setup" });
  expect(bot.calls.map(({ method }) => method)).not.toContain("deleteWebhook");
  bot.webhook = { url: "" };
  await mended(server);
  await until(() => bot.posts.some(({ shown }) => shown.includes("one")));

  // An update that cannot be stored is passed over, with an alert. A press is answered.
  bot.write("x".repeat(1024 * 1024));
  bot.write("psst", { from: { id: 42 } });
  bot.push({ callback_query: { id: "1", from: { id: TELEGRAM_OWNER }, chat_instance: "1", data: "approve:none" } });
  bot.write("two");
  await hears(server, ["one", "two"]);
  await until(() => bot.told.length === 1 && bot.queue.length === 0 && bot.isPolled());
  expect((await heardBy(server, "rouse:alerts")).join()).toContain("could not store a message");

  // Neither an outsider nor the doctor disturbs the poll.
  const polls = bot.calls.length;
  for (const secret of ["", "guess"])
    expect((await server.fetch("/channel/phone", telegramRequest({}, secret))).status).toBe(404);
  expect((await server.fetch("/api/channels/phone/updates", telegramRequest({}))).status).toBe(401);
  expect((await doctor()).stdout).toMatch(/^ok +chat:phone +ignored 1 message .* 42$/m);
  expect(bot.calls).toHaveLength(polls);
  expect(bot.calls.at(-1)).toMatchObject({ timeout: 50, allowed_updates: ["message", "callback_query"] });

  // A second poller is a problem until a long poll has run to its end.
  await fetch(`${bot.url}/bot${bot.token}/getUpdates`);
  await problem(server, "another program polls");
  await until(bot.isPolled);
  expect(await problemsOf(server)).toHaveLength(1);
  bot.endPoll();
  await mended(server);

  // The token is revoked, and the ids start afresh.
  await until(bot.isPolled);
  Object.assign(bot, { token: "123456:new-token", nextId: 7 });
  bot.push({ message: {} });
  expect((await problem(server, "401")).fix).toContain("BotFather");
  bot.write("three");
  const renewed = { ...bot.channel, token: bot.token };
  await reload(server, renewed, { ...renewed, id: "twin" });
  await hears(server, ["one", "two", "three"]);
  await problem(server, "has the same token");
  await expect.poll(() => problemsOf(server)).toMatchObject([{ subject: "channel:twin" }]);

  await until(bot.isPolled);
  await reload(server);
  await until(() => !bot.isPolled());
  await mended(server);
}, 180_000);

test("a Slack app in Socket Mode is heard through refreshes, sleeps and restarts", async () => {
  const slack = await slackSocketStandIn();
  slack.writeUnheard("before Rouse was set up", { ts: String(Date.now() / 1000 - 60) });
  let server = await serveProject(runtime, files());
  await reload(server, slack.channel);
  const nextHello = async (cause) => {
    const hellos = slack.hellos;
    cause();
    await until(() => slack.hellos > hellos);
  };
  await until(() => slack.sockets.size === 1);

  const first = slack.write("one");
  slack.write("two", { channel: "D0001" });
  const actions = [{ type: "button", action_id: "a", value: "approve:none" }];
  slack.push("interactive", { type: "block_actions", user: { id: "U0001" }, actions, response_url: slack.responseUrl });
  await until(() => slack.told.length === 1 && slack.unacknowledged.size === 0);
  await hears(server, ["one", "two"]);

  // Its own old socket is no rival, but one that Slack counts twice in a row is.
  for (const reason of ["warning", "refresh_requested"]) {
    await nextHello(() => slack.disconnect(reason));
    await until(() => slack.sockets.size === 1);
  }
  expect(server.stdout).not.toContain("problem:opened");
  slack.otherSockets = 1;
  for (const _ of [1, 2]) await nextHello(slack.drop);
  await problem(server, "another program listens");
  slack.otherSockets = 0;
  await nextHello(slack.drop);
  await mended(server);

  slack.appToken = "xapp-1-A0001-new";
  slack.drop();
  expect((await problem(server, "invalid_auth")).fix).toContain("connections:write");
  slack.writeUnheard("three");
  slack.writeUnheard("four", { thread_ts: first });
  slack.write("five");
  await reload(server, { ...slack.channel, appToken: slack.appToken });
  await hears(server, ["one", "two", "three", "four", "five"]);
  await mended(server);

  // A history that cannot be read is one problem until it can. A conversation that the app has left is none.
  slack.historyError = "missing_scope";
  await nextHello(slack.drop);
  expect((await problem(server, "cannot read the history")).fix).toContain("im:history");
  slack.historyError = undefined;
  slack.write("has left", { channel: "C0LEFT", subtype: "channel_leave" });
  await until(() => slack.unacknowledged.size === 0);
  await nextHello(slack.drop);
  await mended(server);

  await server.stop("SIGKILL");
  slack.pageSize = 1;
  for (const text of ["six", "seven"]) slack.writeUnheard(text, { channel: "D0001" });
  server = await serveProject(runtime, {}, { cwd: server.cwd });
  await hears(server, ["one", "two", "three", "four", "five", "six", "seven"]);
  expect(server.errors()).toBe("");
}, 180_000);
