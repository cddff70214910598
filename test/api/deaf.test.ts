import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { slackMessage, slackStandIn } from "../stand-ins/slack.ts";
import { telegramMessage, telegramRequest } from "../stand-ins/telegram.ts";
import { telegramUpdatesStandIn } from "../stand-ins/telegram-updates.ts";
import { runCli, startRouse, tempDir, until } from "../support/rouse.ts";

test("each reason why the owner is not heard shows in status or the doctor", async () => {
  const [bot, slack] = await Promise.all([telegramUpdatesStandIn(), slackStandIn()]);
  const phone = { ...bot.channel, poll: undefined, secret: "telegram-secret" };
  const channels = [
    phone,
    slack.bot,
    { ...phone, id: "named", owners: ["@alex"] },
    { ...bot.channel, id: "polled" },
    { ...slack.bot, id: "socket", appToken: "xapp-1" },
  ];
  const rouse = await startRouse({ channels, alertTo: [], url: "https://rouse.example" });
  const check = (id) => rouse.api("POST", `/api/doctor/chat:${id}`);
  const problems = async () => {
    await rouse.advance(0);
    const status = await rouse.api("GET", "/api/status");
    return Object.fromEntries(status.problems.map(({ subject, cause, fix }) => [subject, `${cause}; ${fix}`]));
  };
  const lasting = {
    "channel:named": expect.stringContaining('"@alex" is not a user\'s id'),
    "channel:polled": expect.stringMatching(/"poll" works only under.*use the webhook/),
    "channel:socket": expect.stringMatching(/"appToken" works only under.*use the webhook/),
  };
  await rouse.tick();
  await expect.poll(problems).toEqual(lasting);
  expect(await check("polled")).toMatchObject({ ok: false });

  const url = "https://rouse.example/channel/phone";
  const failing = (last_error_message) => ({ url, last_error_message, pending_update_count: 2 });
  for (const [webhook, ok, cause] of [
    [{ url: "" }, false, "has no webhook"],
    [{ url: "https://rouse.example/channel/telegram" }, false, "does not end in /channel/phone"],
    [{ url: "https://old.example/channel/phone" }, false, "is at old.example"],
    [{ url, allowed_updates: ["message"] }, false, "lacks callback_query"],
    [failing("Wrong response from the webhook: 401 Unauthorized"), false, "another secret"],
    [failing("Connection timed out"), false, "2 updates to rouse.example: Connection timed out"],
    [{ url, last_error_message: "Connection timed out" }, true, "an earlier delivery failed"],
    [{ url, pending_update_count: 1 }, true, "1 update on the way"],
    [{ url }, true, "no message has come under this secret yet"],
  ]) {
    bot.webhook = webhook;
    expect(await check("phone")).toMatchObject({ ok, cause: expect.stringContaining(cause) });
  }
  expect(new Set(bot.calls.map(({ method }) => method))).toEqual(new Set(["getWebhookInfo"]));

  // A wrong secret is a problem until a request has passed, and not after that.
  const sendWrong = async () => {
    await rouse.fetch("/channel/phone", telegramRequest({}, "wrong"));
    await rouse.fetch("/channel/slack", slackMessage("Hi", {}, { secret: "wrong" }));
  };
  await sendWrong();
  const refused = expect.stringContaining("none has passed under this secret");
  await expect.poll(problems).toEqual({ ...lasting, "channel:phone": refused, "channel:slack": refused });
  expect(await check("slack")).toMatchObject({ ok: false, fix: expect.stringContaining("Signing Secret") });
  await rouse.fetch("/channel/slack", slackMessage("Hi"));
  const stranger = telegramMessage({ text: "Hi", from: { id: 41 } });
  for (const message of [stranger, stranger]) await rouse.fetch("/channel/phone", message);
  await expect.poll(problems).toEqual(lasting);
  await rouse.restart();
  await sendWrong();
  await rouse.fetch("/channel/phone", telegramMessage({ text: "Hi", from: { id: 42 } }));
  await until(async () => (await rouse.api("GET", "/api/status")).channels[0].strangers.lastUser === "42");
  expect(await problems()).toEqual(lasting);
  expect(await check("slack")).toEqual({ subject: "chat:slack", ok: true });
  expect((await rouse.cli(["status"])).stdout).toMatch(/Channel phone ignored 2 messages .* the id 42\./);
});

test("rouse check refuses an owner that is not an id", async () => {
  const cwd = tempDir();
  const channels = [
    { id: "a", type: "telegram", token: "1:a", chatId: 1, poll: true, owners: [7, "@alex", "${ME}", "${UNSET}", -100] },
    {
      id: "b",
      type: "slack",
      token: "t",
      channel: "C1",
      appToken: "xapp-1",
      owners: ["U012AB", "W012AB", "alex", "D01"],
    },
  ];
  writeFileSync(join(cwd, "openclaw.json"), JSON.stringify({ channels }));
  const { code, stdout } = await runCli(["check", "--json"], { cwd, env: { ME: "alex" } });
  expect(code).toBe(1);
  expect(JSON.parse(stdout).mistakes.map(({ path }) => path)).toEqual([
    ...[1, 2, 4].map((index) => `channels[0].owners[${index}]`),
    ...[2, 3].map((index) => `channels[1].owners[${index}]`),
  ]);
});
