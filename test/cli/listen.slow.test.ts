import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { pollTelegram } from "../../src/cli/listen/telegram.ts";
import { slackSocketStandIn } from "../stand-ins/slack-socket.ts";
import { telegramUpdatesStandIn } from "../stand-ins/telegram-updates.ts";
import { runtime, until } from "../support/rouse.ts";
import { files, hears, mended, problem, reload } from "./listen-support.ts";
import { heardBy, serveProject } from "./served-project.ts";

const runtimeOf = ({ child }) =>
  Number(execFileSync("pgrep", ["-P", String(child.pid), runtime], { encoding: "utf8" }));

test("1,000 polled messages arrive once each and in order through 10 kills", async () => {
  const bot = await telegramUpdatesStandIn();
  const texts = Array.from({ length: 1000 }, (_, index) => `message ${index}`);
  let server = await serveProject(runtime, { "openclaw.json": JSON.stringify({ channels: [bot.channel] }) });
  for (let round = 0; round < 10; round++) {
    const pid = round % 2 ? runtimeOf(server) : server.child.pid;
    for (const text of texts.slice(round * 100, (round + 1) * 100)) bot.write(text);
    // In the middle of a batch, of which Telegram knows nothing to be stored.
    const newest = async () => (await server.get("/api/sessions/main/messages?limit=1")).messages[0]?.text;
    await until(async () => texts.indexOf(await newest()) > round * 100 + round * 5, 120_000);
    process.kill(pid, "SIGKILL");
    await server.exited;
    expect(bot.queue).not.toEqual([]);
    server = await serveProject(runtime, {}, { cwd: server.cwd });
  }
  await until(() => bot.queue.length === 0, 120_000);
  expect(await heardBy(server)).toEqual(texts);
}, 900_000);

test("an idle poller makes at most 3 requests a minute, even if its polls are not held", async () => {
  const bots = await Promise.all([telegramUpdatesStandIn(), telegramUpdatesStandIn()]);
  const controller = new AbortController();
  const receiver = { signal: controller.signal, take: async () => {}, report() {} };
  const polling = bots.map(({ channel }) => pollTelegram(channel, receiver));
  const impatience = setInterval(bots[1].endPoll, 10);
  await until(() => bots[0].calls.length >= 2 && bots[1].calls.length >= 3);
  for (const bot of bots) bot.calls = [];
  await sleep(60_000);
  controller.abort();
  clearInterval(impatience);
  await Promise.all(polling);
  for (const { calls } of bots) expect([1, 2, 3]).toContain(calls.length);
});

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
