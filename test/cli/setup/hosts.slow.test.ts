import { expect, test } from "vitest";
import { cloudflareStandIn, WORKER_URL } from "../../stand-ins/cloudflare.ts";
import { slackMessage } from "../../stand-ins/slack.ts";
import { TELEGRAM_GROUP, TELEGRAM_OWNER, telegramMessage } from "../../stand-ins/telegram.ts";
import { until } from "../../support/until.ts";
import { newOwner, REPLY, succeeded } from "./support.ts";

const LONG = 600_000;

test("from an empty folder, the assistant answers on this machine", { timeout: LONG }, async () => {
  const { start, flags, secrets, bot, model } = await newOwner();
  const setup = start(flags("local"), secrets);
  bot.write(`/start ${await setup.link()}`);
  expect(await setup.ended).toMatchObject(succeeded);

  expect((await start(["check"]).ended).output).toMatch(/npx rouse serve\n$/);
  await start(["serve", "--port", "0"]).sees(/is listening/);
  bot.write("Are you there?");
  await until(() => bot.posts.length === 2);
  expect(bot.posts.map(({ shown }) => shown)).toEqual([REPLY, REPLY]);
  const tools = ["memory_save", "history_search", "cron_add", "triggers_watch"];
  expect(model.calls.at(-1).tools).toEqual(expect.arrayContaining(tools));
  expect((await start(flags("local")).ended).output).toContain("`rouse serve` is running in this folder");
});

test("a username in owners gives way to the id of the one who pairs", { timeout: LONG }, async () => {
  const phone = { id: "phone", type: "telegram", token: "${BOT}", chatId: TELEGRAM_GROUP, secret: "${SECRET}" };
  const files = { "openclaw.json": JSON.stringify({ channels: [{ ...phone, owners: ["@alex", "7"] }] }) };
  const { start, flags, secrets, bot, config } = await newOwner(files);
  bot.webhook = { url: "https://old.example.com/channel/phone" };
  const setup = start([...flags("local"), "--replace-webhook"], secrets);
  bot.write(await setup.link());
  expect(await setup.ended).toMatchObject(succeeded);
  expect(config().channels).toMatchObject([{ chatId: TELEGRAM_GROUP, owners: ["7", String(TELEGRAM_OWNER)] }]);
});

test("from an empty folder, the assistant answers on Cloudflare, and moves here and back", {
  timeout: LONG,
}, async () => {
  const { start, flags, secrets, bot, config, saved } = await newOwner();
  const cloudflare = await cloudflareStandIn();
  const status = async () => {
    const headers = { authorization: `Bearer ${saved().ROUSE_TOKEN}` };
    return (await fetch(`${cloudflare.workerUrl}/api/status`, { headers })).json();
  };
  async function expectAnswerByWebhook() {
    const { url, secret_token } = bot.webhook;
    const [request, before] = [telegramMessage({ text: "Are you there?" }), bot.posts.length];
    const headers = { ...request.headers, "x-telegram-bot-api-secret-token": secret_token };
    await fetch(url.replace(WORKER_URL, cloudflare.workerUrl), { ...request, headers });
    await until(() => bot.posts.length > before);
    expect(bot.posts.slice(before)).toMatchObject([{ shown: REPLY }]);
  }

  const setup = start(flags("cloudflare"), { ...secrets, ...cloudflare.env });
  bot.write(`/start ${await setup.link()}`);
  const first = await setup.ended;
  expect(first).toMatchObject(succeeded);
  for (const [name, value] of Object.entries(saved()))
    if (name !== "ROUSE_URL") expect(first.output).not.toContain(value);
  expect(saved().ROUSE_URL).toBe(WORKER_URL);
  expect(bot.webhook).toMatchObject({ allowed_updates: ["message", "callback_query"], max_connections: 1 });
  expect(bot.queue).toEqual([]);
  await expectAnswerByWebhook();
  // What follows does not depend on how Rouse was installed.
  if (process.env.ROUSE_INSTALLED) return;

  expect(await start(["setup", "--host", "local", "--yes"], cloudflare.env).ended).toMatchObject(succeeded);
  expect(config().channels).toMatchObject([{ poll: true, owners: [String(TELEGRAM_OWNER)] }]);
  expect([bot.webhook.url, saved().ROUSE_URL, (await status()).paused]).toEqual(["", undefined, true]);

  expect(await start(["setup", "--host", "cloudflare", "--yes"], cloudflare.env).ended).toMatchObject(succeeded);
  await expectAnswerByWebhook();
});

test("Slack on Cloudflare is done once a signed message has come, and moves here", { timeout: LONG }, async () => {
  const { start, flags, secrets, slack, config } = await newOwner();
  const cloudflare = await cloudflareStandIn();
  const SLACK_SIGNING_SECRET = "0123456789abcdef0123456789abcdef";
  const setup = start(flags("cloudflare", "slack"), { ...secrets, ...cloudflare.env, SLACK_SIGNING_SECRET });
  slack.write(await setup.sees(/this code:\s+(\w+)\s/), { channel: "D0001" });
  const url = await setup.sees(/Request URL:\s+(\S+)\s/);
  await fetch(url.replace(WORKER_URL, cloudflare.workerUrl), slackMessage("Hi", { channel: "D0001" }));
  expect(await setup.ended).toMatchObject(succeeded);

  const move = start(["setup", "--host", "local", "--yes"], cloudflare.env);
  await move.sees(/switch on Socket Mode/);
  slack.write("Hi again", { channel: "D0001" });
  expect(await move.ended).toMatchObject(succeeded);
  expect(config().channels).toMatchObject([{ appToken: "${SLACK_APP_TOKEN}" }]);
});

test("a deploy that fails registers no webhook, and the next run needs no answer", { timeout: LONG }, async () => {
  const { start, flags, secrets, bot } = await newOwner();
  const cloudflare = Object.assign(await cloudflareStandIn(), { hasSubdomain: false });
  const setup = start(flags("cloudflare"), { ...secrets, ...cloudflare.env });
  bot.write(`/start ${await setup.link()}`);
  expect(await setup.ended).toMatchObject({ code: 1, output: expect.stringMatching(/subdomain.*rouse setup` again/s) });
  expect(bot.webhook.url).toBe("");

  cloudflare.hasSubdomain = true;
  expect(await start(["setup", "--host", "cloudflare", "--yes"], cloudflare.env).ended).toMatchObject(succeeded);
});

test("a Worker of the same name is replaced only with the owner's consent", { timeout: LONG }, async () => {
  const { start, flags, secrets, bot, made } = await newOwner();
  const cloudflare = Object.assign(await cloudflareStandIn(), { hasOtherWorker: true });
  const env = { ...secrets, ...cloudflare.env };
  const refused = { code: 1, output: expect.stringMatching(/already has a Worker named "rouse".*--replace-worker/s) };

  cloudflare.accounts.push({ id: "f".repeat(32), name: "Work" });
  const asking = start(["setup", "--host", "cloudflare", "--telegram"], env, { terminal: true });
  await asking.answer(/Which Cloudflare account/, "\r");
  await asking.answer(/Replace its code and secrets/, "\r");
  expect(await asking.ended).toMatchObject(refused);
  cloudflare.accounts.pop();
  expect(await start(flags("cloudflare"), env).ended).toMatchObject(refused);
  expect([made().includes("openclaw.json"), cloudflare.secrets]).toEqual([false, {}]);

  const setup = start([...flags("cloudflare"), "--replace-worker"], env);
  bot.write(`/start ${await setup.link()}`);
  expect(await setup.ended).toMatchObject(succeeded);
});

test("a new bot is paired, though its channel has owners", { timeout: LONG }, async () => {
  const channels = [
    {
      id: "phone",
      type: "telegram",
      token: "${TELEGRAM_BOT_TOKEN}",
      chatId: TELEGRAM_OWNER,
      poll: true,
      owners: [TELEGRAM_OWNER],
    },
    {
      id: "slack",
      type: "slack",
      token: "${SLACK_BOT_TOKEN}",
      channel: "D0OLD",
      appToken: "${SLACK_APP_TOKEN}",
      owners: ["U0001"],
    },
  ];
  const { start, flags, secrets, bot, slack, config } = await newOwner({
    "openclaw.json": JSON.stringify({ channels }),
  });
  bot.isStarted = false;
  const setup = start([...flags("local"), "--slack-api-url", slack.url], secrets);
  bot.write(`/start ${await setup.link()}`);
  slack.write(await setup.sees(/this code:\s+(\w+)\s/), { channel: "D0001" });
  expect(await setup.ended).toMatchObject(succeeded);
  expect(config().channels).toMatchObject([channels[0], { ...channels[1], channel: "D0001" }]);
});

test("someone who is not logged in to Cloudflare hears so before any question", async () => {
  const { start, flags, secrets, model } = await newOwner();
  const { CLOUDFLARE_API_TOKEN, ...env } = (await cloudflareStandIn()).env;
  const { code, output } = await start(flags("cloudflare"), { ...secrets, ...env }).ended;
  expect([code, output, model.calls]).toEqual([1, expect.stringContaining("npx wrangler login"), []]);
});
