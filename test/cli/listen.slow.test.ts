import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { pollTelegram } from "../../src/cli/listen/telegram.ts";
import { telegramUpdatesStandIn } from "../stand-ins/telegram-updates.ts";
import { runtime, until } from "../support/rouse.ts";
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
