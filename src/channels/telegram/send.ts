import { errorOf, kindOfStatus } from "../../lib/client.ts";
import type { RouseError } from "../../lib/errors.ts";
import type { Channel, Post, Posted } from "../../types/channel.ts";
import { type Dialect, escapeHtml, unescapeHtml, write } from "../markup/dialect.ts";
import { length, split } from "../markup/split.ts";
import { endpoint, type JsonAnswer, postJson, serviceError } from "../post.ts";
import { botIdOf } from "./bot.ts";
import type { TelegramEntry } from "./schema.ts";

type BotAnswer = JsonAnswer<{
  ok: boolean;
  error_code: number;
  description: string;
  result: { chat?: { id: number }; message_id?: number };
  parameters: { retry_after?: number; migrate_to_chat_id?: number };
}>;

const WRONG_CHAT =
  /chat not found|chat_id is empty|rights|deactivated|CHAT_(WRITE_FORBIDDEN|RESTRICTED)|PEER_ID_INVALID/;

const tag =
  (name: string) =>
  (inner: string): string =>
    `<${name}>${inner}</${name}>`;

const html: Dialect = {
  escape: escapeHtml,
  pre: tag("pre"),
  bold: tag("b"),
  italic: tag("i"),
  strike: tag("s"),
  link: (label, { link = "" }) => `<a href="${escapeHtml(link)}">${label}</a>`,
  code: tag("code"),
};

export const telegramChannel = (entry: TelegramEntry): Channel => ({
  defaultChat: entry.chatId,
  bot: botIdOf(entry),
  split: (reply) => split(reply, { render: (spans) => write(spans, html), limit: 4096, size: length }),
  send: (post) => sendMessage(entry, post, { parse_mode: "HTML" }),
});

export const NO_PREVIEW = { link_preview_options: { is_disabled: true } };

export const botUrl = ({ apiUrl = "https://api.telegram.org" }: TelegramEntry, path: string): URL =>
  endpoint(apiUrl, path);

export const methodUrl = (entry: TelegramEntry, method: string): URL => botUrl(entry, `bot${entry.token}/${method}`);

export async function callBot(entry: TelegramEntry, method: string, body: object, signal: AbortSignal): Promise<void> {
  const answer: BotAnswer = await postJson(methodUrl(entry, method), body, signal);
  if (!answer.ok || !answer.body.ok) throw failure(answer);
}

export async function sendMessage(entry: TelegramEntry, { text, target, signal }: Post, more: object): Promise<Posted> {
  const url = methodUrl(entry, "sendMessage");
  const message = {
    chat_id: target.chat ?? entry.chatId,
    message_thread_id: target.thread ? Number(target.thread) : undefined,
    text,
    ...more,
    ...NO_PREVIEW,
  };
  let answer: BotAnswer = await postJson(url, message, signal);
  const change = remedy(answer, text);
  if (change) answer = await postJson(url, { ...message, ...change }, signal);
  if (!answer.ok || !answer.body.ok) throw failure(answer);
  const { chat, message_id: postId } = answer.body.result ?? {};
  return { chat: String(chat?.id ?? message.chat_id), postId: postId?.toString() };
}

/** The changed fields for a retry, for the two errors that a second request can fix. */
function remedy({ body }: BotAnswer, text: string): object | undefined {
  if (body.parameters?.migrate_to_chat_id) return { chat_id: body.parameters.migrate_to_chat_id };
  if (!body.description?.includes("can't parse entities")) return undefined;
  const bare = text.replace(/<a href="(.*?)">(.*?)<\/a>/gs, "$2 ($1)").replace(/<.*?>/g, "");
  return { text: unescapeHtml(bare), parse_mode: undefined };
}

function failure(answer: BotAnswer): RouseError {
  const { error_code: status = answer.status, description, parameters } = answer.body;
  if (!description) return errorOf(answer);
  const meaning =
    status === 403 || WRONG_CHAT.test(description)
      ? {
          kind: "setup" as const,
          fix: "check chatId and that the bot may write there; in a private chat, write to it first",
        }
      : { kind: kindOfStatus(status), waitSeconds: parameters?.retry_after };
  return serviceError(`telegram_${status}`, `Telegram answered ${status}: ${description}`, answer, meaning);
}
