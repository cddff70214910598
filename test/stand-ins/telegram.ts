import { chatService, jsonBody } from "./chat.ts";

const TAGS = ["b", "i", "u", "s", "a", "code", "pre", "blockquote"];
const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"' };
export const TELEGRAM_OWNER = 5550001;
export const TELEGRAM_GROUP = -1005550002000;

export const telegramError = (code, description, parameters) =>
  Response.json({ ok: false, error_code: code, description, parameters }, { status: code });

const bad = (cause) => telegramError(400, `Bad Request: ${cause}`);

/** What a reader sees of Telegram's HTML, or undefined if a tag is unknown or unbalanced, or a character unescaped. */
export function readTelegramHtml(html) {
  const open = [];
  let shown = "";
  const pieces = /<(\/?)(\w+)(?: href="[^"<>]*")?>|&(amp|lt|gt|quot);|([^<>&]+)|./gs;
  for (const [, closing, tag, entity, text] of html.matchAll(pieces)) {
    if (text || entity) shown += text ?? ENTITIES[entity];
    else if (!TAGS.includes(tag)) return;
    else if (!closing) open.push(tag);
    else if (open.pop() !== tag) return;
  }
  return open.length ? undefined : shown;
}

/**
 * Telegram's Bot API. `channel` is a config entry for it. A post's `shown` is its text without markup. `files` has
 * bytes by file id. To add or replace a method, put a function from Request to Response in `methods`.
 */
export async function telegramStandIn(botToken = "123456:bot-token") {
  const methodsCalled = [];
  const told = [];
  const files = new Map();
  const reactions = [];
  const methods = {
    async setMessageReaction(request) {
      const { chat_id, message_id, reaction = [] } = (await jsonBody(request)) ?? {};
      if (![TELEGRAM_OWNER, TELEGRAM_GROUP].includes(Number(chat_id))) return bad("chat not found");
      if (!(Number(message_id) > 0)) return bad("message to react not found");
      if (reaction.length > 1) return bad("REACTIONS_TOO_MANY");
      if (reaction.some(({ type, emoji }) => type !== "emoji" || !["👀", "👍"].includes(emoji)))
        return bad("REACTION_INVALID");
      reactions.push({ chat: Number(chat_id), message: Number(message_id), emoji: reaction[0]?.emoji });
      return Response.json({ ok: true, result: true });
    },
  };
  const handle = async (request, posts) => {
    const [, stored] = new URL(request.url).pathname.split(`/file/bot${botToken}/photos/`);
    if (stored) return files.has(stored) ? new Response(files.get(stored)) : telegramError(404, "Not Found");
    const [, token, method] = /^\/bot(.*)\/(\w+)$/.exec(new URL(request.url).pathname) ?? [];
    if (token !== botToken) return telegramError(401, "Unauthorized");
    methodsCalled.push(method);
    if (methods[method]) return methods[method](request);
    if (!["sendMessage", "editMessageText", "answerCallbackQuery", "getFile"].includes(method))
      return telegramError(404, "Not Found");
    const body = await jsonBody(request);
    if (method === "getFile") {
      const { length } = files.get(body?.file_id) ?? {};
      if (!length || length > 20 * 1024 * 1024) return bad(length ? "file is too big" : "invalid file_id");
      return Response.json({ ok: true, result: { file_id: body.file_id, file_path: `photos/${body.file_id}` } });
    }
    if (method === "answerCallbackQuery")
      return body.text?.length > 200
        ? bad("MESSAGE_TOO_LONG")
        : Response.json({ ok: true, result: told.push(body) > 0 });
    const buttons = body?.reply_markup?.inline_keyboard.flat() ?? [];
    if (buttons.some(({ callback_data: data }) => !data || Buffer.byteLength(data) > 64))
      return bad("BUTTON_DATA_INVALID");
    if (![TELEGRAM_OWNER, TELEGRAM_GROUP].includes(Number(body?.chat_id))) return bad("chat not found");
    if (body.message_thread_id && Number(body.chat_id) > 0) return bad("message thread not found");
    const shown = body.parse_mode ? body.parse_mode === "HTML" && readTelegramHtml(body.text) : body.text;
    if (typeof shown !== "string") return bad("can't parse entities");
    if (!shown.trim()) return bad("message text is empty");
    if (shown.length > 4096) return bad("message is too long");
    if (method === "editMessageText") {
      const post = posts[body.message_id - 1];
      if (!post || post.shown === shown) return bad(post ? "message is not modified" : "message to edit not found");
      return Response.json({ ok: true, result: Object.assign(post, { reply_markup: undefined }, body, { shown }) });
    }
    return Response.json({ ok: true, result: { message_id: posts.push({ ...body, shown }) } });
  };
  const service = await chatService(handle, (path) => path.split("/").at(-1) in methods);
  const listening = { secret: "telegram-secret", owners: [String(TELEGRAM_OWNER)] };
  const sending = { token: botToken, chatId: String(TELEGRAM_OWNER), apiUrl: service.url };
  return Object.assign(service, {
    told,
    files,
    reactions,
    methods,
    methodsCalled,
    channel: { id: "phone", type: "telegram", ...sending, ...listening },
  });
}

/** An update as Telegram posts it, as `fetch` options. */
export const telegramRequest = (update, secret = "telegram-secret") => ({
  method: "POST",
  headers: { "content-type": "application/json", "x-telegram-bot-api-secret-token": secret },
  body: typeof update === "string" ? update : JSON.stringify(update),
});

export const telegramPress = (data, user = TELEGRAM_OWNER) =>
  telegramRequest({
    update_id: 1,
    callback_query: { id: crypto.randomUUID(), from: { id: user, is_bot: false }, chat_instance: "1", data },
  });

let sent = 10_000;

/** The owner's message in the private chat, as `fetch` options. */
export const telegramMessage = (fields) =>
  telegramRequest({
    message: {
      message_id: ++sent,
      date: Math.floor(Date.now() / 1000),
      chat: { id: TELEGRAM_OWNER },
      from: { id: TELEGRAM_OWNER },
      ...fields,
    },
  });
