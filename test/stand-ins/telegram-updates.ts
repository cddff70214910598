import { listen } from "../support/server.ts";
import { jsonBody } from "./chat.ts";
import { TELEGRAM_OWNER, telegramError, telegramStandIn } from "./telegram.ts";

const ok = (result) => Response.json({ ok: true, result });
const bad = (cause) => telegramError(400, `Bad Request: ${cause}`);
const conflict = (cause) => telegramError(409, `Conflict: ${cause}`);

/**
 * The Bot API with its queue of updates, in front of the stand-in that takes posts. `queue` holds what is not confirmed,
 * `calls` each method with its body, and `webhook` the fields of getWebhookInfo. Changing `token` revokes the old one.
 */
export async function telegramUpdatesStandIn() {
  const chat = await telegramStandIn();
  let held: ((answer?: Response) => void) | undefined;
  let allowed = [];
  let messageId = 20_000;
  let webhookSetAt = 0;
  const release = (answer) => held?.(answer);

  async function getUpdates({ offset = 0, limit = 100, timeout = 0, allowed_updates = allowed }, signal) {
    if (bot.webhook.url) return conflict("can't use getUpdates method while webhook is active");
    release(conflict("terminated by other getUpdates request; make sure that only one bot instance is running"));
    allowed = allowed_updates;
    bot.queue = offset < 0 ? bot.queue.slice(offset) : bot.queue.filter(({ update_id }) => update_id >= offset);
    if (bot.queue.length === 0 && timeout > 0) {
      const refusal = await new Promise((resolve) => {
        const timer = setTimeout(() => end(), Math.min(timeout, 50) * 1000).unref();
        const end = (answer) => {
          if (held === end) held = undefined;
          clearTimeout(timer);
          resolve(answer);
        };
        held = end;
        signal.addEventListener("abort", () => end());
      });
      if (refusal) return refusal;
    }
    return ok(bot.queue.slice(0, Math.min(limit, 100)));
  }

  function deleteWebhook({ drop_pending_updates }) {
    if (drop_pending_updates) bot.queue = [];
    bot.webhook = { url: "" };
    return ok(true);
  }

  const methods = {
    getUpdates,
    deleteWebhook,
    getMe: () => ok({ id: 123456, is_bot: true, username: "rouse_test_bot", can_read_all_group_messages: false }),
    getChat: ({ chat_id }) => (bot.isStarted ? ok({ id: Number(chat_id), type: "private" }) : bad("chat not found")),
    getWebhookInfo() {
      const { secret_token, ...shown } = bot.webhook;
      return ok({ has_custom_certificate: false, pending_update_count: bot.queue.length, ...shown });
    },
    setWebhook({ url, secret_token, allowed_updates = allowed, max_connections = 40, drop_pending_updates }) {
      if (!url) return deleteWebhook({ drop_pending_updates });
      if (Date.now() - webhookSetAt < 1000) return telegramError(429, "Too Many Requests", { retry_after: 1 });
      if (!/^https:\/\/[^/:]+(:(443|80|88|8443))?(\/|$)/.test(url)) return bad("bad webhook: an HTTPS URL is needed");
      if (secret_token !== undefined && !/^[\w-]{1,256}$/.test(secret_token)) return bad("secret token is invalid");
      if (drop_pending_updates) bot.queue = [];
      [webhookSetAt, allowed] = [Date.now(), allowed_updates];
      bot.webhook = { url, secret_token, max_connections, ...(allowed.length > 0 && { allowed_updates }) };
      release(conflict("terminated by setWebhook request"));
      return ok(true);
    },
    setMyCommands({ commands }) {
      const fits = ({ command, description }) => /^[a-z0-9_]{1,32}$/.test(command) && /^.{1,256}$/s.test(description);
      if (!(commands?.length <= 100 && commands.every(fits))) return bad("BOT_COMMAND_INVALID");
      bot.commands = commands;
      return ok(true);
    },
  };

  const server = await listen(async (request) => {
    const { pathname } = new URL(request.url);
    const [, token, method] = /^\/bot(.*)\/(\w+)$/.exec(pathname) ?? [];
    if (method && token !== bot.token) return telegramError(401, "Unauthorized");
    if (!Object.hasOwn(methods, method))
      return fetch(new Request(chat.url + pathname.replace(bot.token, chat.channel.token), request));
    const body = (await jsonBody(request)) ?? {};
    bot.calls.push({ method, ...body });
    return methods[method](body, request.signal);
  });

  const { secret, ...sending } = chat.channel;
  const bot = {
    ...server,
    posts: chat.posts,
    told: chat.told,
    files: chat.files,
    token: chat.channel.token,
    channel: { ...sending, apiUrl: server.url, poll: true },
    queue: [],
    calls: [],
    commands: [],
    webhook: { url: "" },
    nextId: 500,
    /** A bot has no private chat with someone who has never written to it. */
    isStarted: true,
    isPolled: () => held !== undefined,
    /** Ends the poll that waits, as its timeout would. */
    endPoll: () => release(),
    push(update) {
      if (allowed.length > 0 && !allowed.some((kind) => kind in update)) return;
      bot.queue.push({ ...update, update_id: bot.nextId++ });
      release();
    },
    /** The owner's message in the private chat. */
    write(text, fields = {}) {
      const from = { id: TELEGRAM_OWNER, is_bot: false, first_name: "Owner" };
      const place = { chat: { id: TELEGRAM_OWNER, type: "private" }, date: Math.floor(Date.now() / 1000) };
      bot.push({ message: { message_id: ++messageId, from, ...place, text, ...fields } });
    },
  };
  return bot;
}
