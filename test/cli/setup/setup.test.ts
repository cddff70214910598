import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { TELEGRAM_GROUP, TELEGRAM_OWNER } from "../../stand-ins/telegram.ts";
import { MODEL_KEY, newOwner, REPLY, succeeded } from "./support.ts";

const STRANGER = { from: { id: 666, is_bot: false }, chat: { id: 666, type: "private" } };
const failed = (pattern) => ({ code: 1, output: expect.stringMatching(pattern) });

test("in a terminal, each wrong answer is asked again, and one tap brings the assistant's hello", async () => {
  const { start, bot, model, config, saved, read, cwd } = await newOwner();
  bot.webhook = { url: "https://other.example.com/their-secret" };
  const setup = start(["setup", "--telegram-api-url", bot.url], { TZ: "Asia/Tokyo" }, { terminal: true });
  await setup.answer(/Where do you want to chat/, "\r");
  await setup.answer(/Paste your model's API key/, "wrong-model-key\r");
  await setup.answer(/address of the model's API/, `${model.baseUrl}\r`);
  await setup.answer(/model's name/, "scripted\r");
  await setup.answer(/Incorrect API key provided.*Paste your model's API key/s, ` ${MODEL_KEY} \r`);
  await setup.answer(/address of the model's API/, "/chat/completions\r");
  await setup.answer(/model's name/, "\r");
  await setup.answer(/Paste your Telegram bot's token/, "1:wrong-bot-token\r");
  await setup.answer(/401: Unauthorized.*Paste your Telegram bot's token/s, `${bot.token}\r`);
  await setup.answer(/other\.example\.com.*Take the bot over\?/, "y");

  const code = await setup.link();
  bot.write("/start", STRANGER);
  bot.write("/start 0123456789abcdef", STRANGER);
  bot.write(`/start ${code}`, { ...STRANGER, chat: { id: TELEGRAM_GROUP, type: "supergroup" } });
  bot.write(`/start ${code}`);
  bot.write(`/start ${code}`, STRANGER);
  const ended = await setup.ended;
  expect(ended).toMatchObject(succeeded);
  expect(ended.output).toContain("npx rouse serve");
  expect(bot.posts).toMatchObject([{ chat_id: String(TELEGRAM_OWNER), shown: REPLY }]);
  expect(bot.commands.map(({ command }) => command)).toEqual(expect.arrayContaining(["stop", "status", "new"]));
  expect(config()).toMatchObject({
    timezone: "Asia/Tokyo",
    agents: [{ type: "openai", budget: { tokensPerDay: 500_000 } }],
    channels: [{ type: "telegram", poll: true, owners: [String(TELEGRAM_OWNER)] }],
  });
  expect(saved()).toMatchObject({ MODEL_API_KEY: MODEL_KEY, TELEGRAM_BOT_TOKEN: bot.token });
  expect(statSync(join(cwd, ".dev.vars")).mode & 0o077).toBe(0);
  for (const secret of [...Object.values(saved()), "wrong-model-key", "wrong-bot-token", "their-secret"])
    expect(ended.output + read("openclaw.json")).not.toContain(secret);
});

test.each([
  ["telegram", { MODEL_API_KEY: "wrong-secret" }, /HTTP 401: Incorrect API key provided.*MODEL_API_KEY/],
  ["telegram", { TELEGRAM_BOT_TOKEN: "1:wrong-secret" }, /Telegram answered 401: Unauthorized/],
  ["telegram", { TELEGRAM_BOT_TOKEN: "“1:wrong-secret”" }, /a character that no key has/],
  ["slack", { SLACK_BOT_TOKEN: "xoxb-wrong-secret" }, /bot token does not work: Slack answered invalid_auth/],
  ["slack", { SLACK_APP_TOKEN: "xapp-wrong-secret" }, /app-level token does not work: Slack answered invalid_auth/],
  [
    "slack",
    { SLACK_BOT_TOKEN: "" },
    /manifest_json=.*reactions%3Awrite.*socket_mode_enabled.*SLACK_BOT_TOKEN is not set/s,
  ],
])("without a terminal, %s with %j fails with the reason, and writes nothing", async (service, wrong, reason) => {
  const { start, flags, secrets, made } = await newOwner();
  const ended = await start(flags("local", service), { ...secrets, ...wrong }).ended;
  expect(ended).toMatchObject(failed(reason));
  expect(ended.output).not.toContain("wrong-secret");
  expect(made()).toEqual([]);
});

test("--yes does not take over another program's webhook", async () => {
  const { start, flags, secrets, bot } = await newOwner();
  bot.webhook = { url: "https://other.example.com/hook" };
  expect(await start(flags("local"), secrets).ended).toMatchObject(failed(/other\.example\.com.*--replace-webhook/));
  expect(bot.webhook.url).toBe("https://other.example.com/hook");
});

test("a code that was interrupted or has expired leaves no file, and is never good again", async () => {
  const { start, flags, secrets, bot, made } = await newOwner();
  const first = start(flags("local"), secrets);
  const oldCode = await first.link();
  expect((await first.stop("SIGINT")).code).toBe(1);

  const second = start(flags("local"), secrets);
  await second.link();
  bot.write(`/start ${oldCode}`);
  await expect.poll(() => bot.queue, { timeout: 60_000 }).toEqual([]);
  expect(await second.stop("SIGUSR2")).toMatchObject(failed(/nobody sent the code within 10 minutes/));
  expect(made()).toEqual([]);
});

test.each([
  [{ "wrangler.toml": 'name = "shop"' }, /wrangler\.toml belongs to another Worker/],
  [{ "openclaw.json": "{ crons: [] }" }, /unknown key "crons"/],
  [{}, /no terminal.*--host local/],
])("a folder with %j is refused before any question", async (files, reason) => {
  expect(await (await newOwner(files)).start(["setup"]).ended).toMatchObject(failed(reason));
});
