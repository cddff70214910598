import { expect, test } from "vitest";
import { TELEGRAM_OWNER, telegramRequest } from "../stand-ins/telegram.ts";
import { telegramUpdatesStandIn } from "../stand-ins/telegram-updates.ts";
import { runCli, runtime, until } from "../support/rouse.ts";
import { files, hears, mended, problem, problemsOf, reload } from "./listen-support.ts";
import { heardBy, serveProject } from "./served-project.ts";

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
