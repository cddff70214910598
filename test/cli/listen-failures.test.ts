import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Cursors } from "../../src/cli/listen/cursors.ts";
import { forwarder } from "../../src/cli/listen/forward.ts";
import { followSlack } from "../../src/cli/listen/slack-catch-up.ts";
import { pollTelegram } from "../../src/cli/listen/telegram.ts";
import { slackSocketStandIn } from "../stand-ins/slack-socket.ts";
import { telegramUpdatesStandIn } from "../stand-ins/telegram-updates.ts";
import { tempDir, until } from "../support/rouse.ts";
import { listen } from "../support/server.ts";

/** Runs a listener against a Worker that answers each text with its next status, and then with 200. */
async function listening(start, statuses = {}) {
  const seen = { tried: [], stored: [], losses: 0 };
  const { url } = await listen(async (request) => {
    const { message, event } = await request.json();
    if (request.url.endsWith("/losses")) seen.losses++;
    if (!request.url.endsWith("/updates")) return Response.json({});
    const { text } = message ?? event;
    const status = statuses[text]?.shift() ?? 200;
    seen.tried.push(text);
    if (status === 200) seen.stored.push(text);
    return Response.json({}, { status });
  });
  const controller = new AbortController();
  const ended = start(forwarder({ url, token: () => "token" }, "chat", controller.signal));
  const stop = () => {
    controller.abort();
    return ended;
  };
  onTestFinished(stop);
  return Object.assign(seen, { stop });
}

test("an update that always fails is passed over, and one that must wait is not confirmed", async () => {
  const bot = await telegramUpdatesStandIn();
  for (const text of ["broken", "late", "waiting", "last"]) bot.write(text);
  const statuses = { broken: Array(9).fill(500), late: [503], waiting: Array(9).fill(429) };
  const worker = await listening((receiver) => pollTelegram(bot.channel, receiver), statuses);
  await until(() => worker.tried.includes("waiting"));
  await worker.stop();
  expect(worker).toMatchObject({ stored: ["late"], losses: 1 });
  expect(bot.queue.map(({ message }) => message.text)).toEqual(["waiting", "last"]);
});

test("a Slack event that is not stored is not acknowledged", async () => {
  const slack = await slackSocketStandIn();
  const cursors = new Cursors(join(tempDir(), "cursors.json"));
  const worker = await listening((receiver) => followSlack(slack.channel, receiver, cursors), {
    a: Array(9).fill(503),
  });
  await until(() => slack.sockets.size === 1);
  slack.write("a");
  await until(() => worker.tried.length > 1);
  await worker.stop();
  expect(slack.unacknowledged.size).toBe(1);
});

test("a history that could not be read is read later, and an app that hears only mentions gets only those", async () => {
  const slack = await slackSocketStandIn();
  const cursors = new Cursors(join(tempDir(), "cursors.json"));
  slack.historyError = "missing_scope";
  const worker = await listening((receiver) => followSlack(slack.channel, receiver, cursors));
  await until(() => slack.sockets.size === 1);
  slack.writeUnheard("<@U0BOT> missed");
  slack.writeUnheard("to a colleague");
  const event = { ...slack.writeUnheard("<@U0BOT> live"), type: "app_mention" };
  slack.push("events_api", { type: "event_callback", event });
  await until(() => slack.unacknowledged.size === 0);
  slack.historyError = undefined;
  slack.drop();
  await until(() => worker.stored.length === 3);
  expect(worker.stored).toEqual(["<@U0BOT> live", "<@U0BOT> missed", "<@U0BOT> live"]);
});
