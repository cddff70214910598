import type { JsonObjectNode } from "@croct/json5-parser";
import * as z from "zod";
import { postJson } from "../../channels/post.ts";
import { askBot, type Bot } from "../../channels/telegram/bot.ts";
import { errorOf } from "../../lib/client.ts";
import { RouseError } from "../../lib/errors.ts";
import { MINUTE, SECOND } from "../../lib/time.ts";
import { withTimeout } from "../../lib/timeout.ts";
import { COMMANDS } from "../../texts/commands.ts";
import { pollTelegram } from "../listen/telegram.ts";
import { print } from "../output.ts";
import { randomSecret } from "../project.ts";
import { removeKey } from "./json5.ts";
import { ensureOwner, type PrivateMessage } from "./pairing.ts";
import { refusal } from "./questions.ts";
import { retry } from "./retry.ts";
import type { Chat, Setup } from "./types.ts";

const TOKEN = "TELEGRAM_BOT_TOKEN";

const call = <Result>(bot: Bot, method: string, body: object = {}): Promise<Result> =>
  withTimeout(30 * SECOND, (signal) => askBot<Result>(bot, method, body, signal));

export async function setUpTelegram(setup: Setup, entry: JsonObjectNode): Promise<Chat> {
  const { options, host, draft } = setup;
  const id = String(entry.toJSON().id);
  const { bot, username } = await askForBot(setup, entry);
  draft.setSecret(entry, "token", TOKEN, bot.token);
  const hasWebhook = await mayTakeOver(setup, bot, id);

  await ensureOwner(draft, entry, "chatId", {
    async connect() {
      // Telegram refuses polls while a webhook is set.
      if (hasWebhook) await call(bot, "deleteWebhook");
      return (receiver) => pollTelegram(bot, receiver);
    },
    invite: (code) =>
      `Open this link and tap Start, or send ${code} to @${username}:\n\nhttps://t.me/${username}?start=${code}`,
    read: privateMessage,
    lacks: async (chat_id) =>
      Number(chat_id) > 0 &&
      call(bot, "getChat", { chat_id }).then(
        () => false,
        ({ message }: Error) => message.includes("chat not found"),
      ),
  });

  const secret = draft.setting(entry, "secret") ?? (draft.env.TELEGRAM_SECRET || randomSecret());
  if (host === "local") entry.set("poll", true);
  else draft.setSecret(entry, "secret", "TELEGRAM_SECRET", secret);
  removeKey(entry, host === "local" ? "secret" : "poll");
  if (options.telegramApiUrl) entry.set("apiUrl", options.telegramApiUrl);

  return {
    id,
    name: `@${username} on Telegram`,
    async route(url) {
      const commands = Object.entries(COMMANDS).map(([command, description]) => ({ command, description }));
      await call(bot, "setMyCommands", { commands });
      if (url) await setWebhook(bot, `${url}/channel/${id}`, secret);
      else if (hasWebhook) await call(bot, "deleteWebhook");
    },
    finish: async ({ url }) => (host === "cloudflare" ? tryWebhook(`${url}/channel/${id}`, secret) : undefined),
  };
}

function askForBot(
  { options, draft, questions }: Setup,
  entry: JsonObjectNode,
): Promise<{ bot: Bot; username: string }> {
  return questions.secret({
    name: TOKEN,
    label: "Telegram bot's token",
    help: "To get a token, send /newbot to @BotFather in Telegram: https://t.me/BotFather",
    given: draft.given(TOKEN, entry, "token"),
    async check(token) {
      if (!/^[\w:-]+$/.test(token)) throw refusal("a token looks like 123456:ABC-DEF");
      const bot = { token, apiUrl: options.telegramApiUrl ?? draft.setting(entry, "apiUrl") };
      const { username } = await call<{ username: string }>(bot, "getMe");
      print(`The bot is @${username}.`);
      return { bot, username };
    },
  });
}

/** Whether the bot has a webhook. Throws if that is another program's, and the owner does not give it up. */
async function mayTakeOver({ options, draft, questions }: Setup, bot: Bot, id: string): Promise<boolean> {
  const { url } = await call<{ url: string }>(bot, "getWebhookInfo");
  if (!url || url === `${draft.deployedUrl}/channel/${id}` || options.replaceWebhook) return Boolean(url);
  // The rest of a webhook's address is often its secret.
  const cause = `this bot sends its messages to a webhook at ${new URL(url).host}`;
  if (await questions.confirm(`Another program uses it: ${cause}. Take the bot over?`)) return true;
  throw new RouseError("webhook_in_use", cause, {
    fix: "make another bot for Rouse, or take this one over with --replace-webhook",
  });
}

/** A new Worker's name can take minutes to reach Telegram's DNS. One connection keeps messages in order. */
function setWebhook(bot: Bot, url: string, secret_token: string): Promise<unknown> {
  const settings = { url, secret_token, allowed_updates: ["message", "callback_query"], max_connections: 1 };
  return retry(
    "Telegram to accept the Worker's address",
    () => call(bot, "setWebhook", settings),
    ({ message, details }) => details.kind === "unavailable" || /resolve host/i.test(message),
  );
}

/** Posts an empty update as Telegram would. For a moment after a deploy, the last version may still answer. */
function tryWebhook(url: string, secret: string): Promise<void> {
  const post = async (): Promise<void> => {
    const headers = { "x-telegram-bot-api-secret-token": secret };
    const answer = await postJson(url, { update_id: 0 }, AbortSignal.timeout(30 * SECOND), headers);
    if (!answer.ok) throw new RouseError("deaf", `${url} refuses Telegram's messages: ${errorOf(answer).message}`);
  };
  return retry("the Worker to take Telegram's messages", post, () => true, MINUTE);
}

const privateUpdate = z.object({
  message: z.object({
    text: z.string(),
    chat: z.object({ id: z.number(), type: z.literal("private") }),
    from: z.object({ id: z.number(), is_bot: z.literal(false).optional(), first_name: z.string().optional() }),
  }),
});

function privateMessage(update: unknown): PrivateMessage | undefined {
  const message = privateUpdate.safeParse(update).data?.message;
  if (!message) return undefined;
  const { text, chat, from } = message;
  return { text, chat: String(chat.id), user: String(from.id), name: from.first_name };
}
