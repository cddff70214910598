import { createHmac } from "node:crypto";
import { chatService, jsonBody } from "./chat.ts";

const HOOK = "/services/T0001/B0001/hooksecret";
const TOKEN = "xoxb-0001-bottoken";
const SIGNING_SECRET = "0123456789abcdef0123456789abcdef";
const CHANNELS = ["C0001", "D0001"];
export const SLACK_OWNER = "U0001";

const refuse = (error) => Response.json({ ok: false, error });

/** What a download gives to a token that may not read files. */
export const loginPage = () =>
  new Response("<!DOCTYPE html><title>Slack</title>", { headers: { "content-type": "text/html" } });

const fitsBlock = ({ type, text, elements }) =>
  type === "section"
    ? text.text.length > 0 && text.text.length <= 3000
    : elements.length <= 25 &&
      new Set(elements.map(({ action_id }) => action_id)).size === elements.length &&
      elements.every(
        (button) => button.text.type === "plain_text" && button.text.text.length <= 75 && button.value.length <= 2000,
      );

/**
 * Slack. `told` holds what was said to the one who pressed a button. `webhook` and `bot` are config entries for it, and
 * `history` maps the ts of earlier posts to their text, or to the whole message. To add or replace a method, put a
 * function from Request to Response in `methods`. It checks its own token.
 */
export async function slackStandIn() {
  const history = new Map();
  const told = [];
  const files = new Map();
  const reactions = [];
  const methods = {
    async "reactions.add"(request) {
      if (request.headers.get("authorization") !== `Bearer ${TOKEN}`) return refuse("invalid_auth");
      const { channel, timestamp, name } = (await jsonBody(request)) ?? {};
      if (!CHANNELS.includes(channel)) return refuse("channel_not_found");
      if (typeof timestamp !== "string") return refuse("bad_timestamp");
      if (!/^[\w+-]+$/.test(name ?? "")) return refuse("invalid_name");
      const isRepeat = reactions.some((each) => each.channel === channel && each.timestamp === timestamp);
      reactions.push({ channel, timestamp, name });
      return isRepeat ? refuse("already_reacted") : Response.json({ ok: true });
    },
  };
  const methodAt = (path) => methods[path.replace("/api/", "")];
  const handle = async (request, posts) => {
    const { pathname, searchParams } = new URL(request.url);
    if (methodAt(pathname)) return methodAt(pathname)(request);
    if (pathname.startsWith("/services/")) {
      if (pathname !== HOOK) return new Response("no_service", { status: 404 });
      const body = await jsonBody(request);
      if (!body) return new Response("invalid_payload", { status: 400 });
      if (body.blocks?.some(({ type }) => type === "markdown")) return new Response(null, { status: 500 });
      if (!body.text?.trim()) return new Response("no_text", { status: 400 });
      posts.push({ ...body, text: body.text.slice(0, 40_000) });
      return new Response("ok");
    }
    if (pathname === "/actions/response") return Response.json({ ok: told.push(await jsonBody(request)) > 0 });
    const authorization = request.headers.get("authorization");
    if (pathname.startsWith("/files-pri/")) {
      if (authorization !== `Bearer ${TOKEN}`) return loginPage();
      const content = files.get(pathname);
      return typeof content === "function" ? content() : new Response(content ?? null, { status: content ? 200 : 404 });
    }
    if (authorization !== `Bearer ${TOKEN}`) return refuse(authorization ? "invalid_auth" : "not_authed");
    if (pathname === "/api/conversations.replies") {
      const ts = searchParams.get("ts");
      if (!CHANNELS.includes(searchParams.get("channel"))) return refuse("channel_not_found");
      if (!history.has(ts)) return refuse("thread_not_found");
      const post = history.get(ts);
      return Response.json({ ok: true, messages: [{ ts, ...(typeof post === "string" ? { text: post } : post) }] });
    }
    if (!["/api/chat.postMessage", "/api/chat.update"].includes(pathname)) return refuse("unknown_method");
    const body = await jsonBody(request);
    if (!body || typeof (body.thread_ts ?? "") !== "string") return refuse("invalid_arguments");
    if (!CHANNELS.includes(body.channel)) return refuse("channel_not_found");
    if (body.markdown_text && (body.text || body.blocks)) return refuse("markdown_text_conflict");
    if (!body.text?.trim()) return refuse("no_text");
    if (body.blocks && !body.blocks.every(fitsBlock)) return refuse("invalid_blocks");
    if (pathname === "/api/chat.update") {
      if (body.text.length > 4000) return refuse("msg_too_long");
      const post = posts.find(({ channel, ts }) => channel === body.channel && ts === body.ts);
      return post ? Response.json({ ok: true, ...Object.assign(post, body) }) : refuse("message_not_found");
    }
    const ts = `1700000000.${String(posts.length + 1).padStart(6, "0")}`;
    posts.push({ ...body, text: body.text.slice(0, 40_000), ts });
    history.set(ts, body.text);
    return Response.json({ ok: true, channel: body.channel, ts, message: { text: body.text } });
  };
  const service = await chatService(handle, methodAt);
  const bot = { token: TOKEN, channel: "C0001", apiUrl: service.url, secret: SIGNING_SECRET, owners: [SLACK_OWNER] };
  return Object.assign(service, {
    history,
    told,
    reactions,
    methods,
    /** Keeps bytes, or a function that answers for them, and gives the entry for a message's `files`. */
    upload(name, mimetype, content) {
      const path = `/files-pri/T0001-F${files.size}/file`;
      files.set(path, content);
      const size = typeof content === "function" ? 100 : content?.length;
      return { id: `F${files.size}`, name, mimetype, size, mode: "hosted", url_private_download: service.url + path };
    },
    /** The request for a press on a button, as `fetch` options. */
    press(value, user = SLACK_OWNER) {
      const actions = [{ type: "button", action_id: "a", block_id: "b", value, action_ts: "1700000001.000001" }];
      const payload = {
        type: "block_actions",
        user: { id: user },
        team: null,
        actions,
        response_url: `${service.url}/actions/response`,
      };
      const request = slackRequest(String(new URLSearchParams({ payload: JSON.stringify(payload) })));
      return { ...request, headers: { ...request.headers, "content-type": "application/x-www-form-urlencoded" } };
    },
    webhook: { id: "slack", type: "slack", url: service.url + HOOK },
    bot: { id: "slack", type: "slack", ...bot },
  });
}

/** A request of the Events API, as `fetch` options. */
export function slackRequest(payload, { secret = SIGNING_SECRET, ageSeconds = 0 } = {}) {
  const body = typeof payload === "string" ? payload : JSON.stringify(payload);
  const timestamp = String(Math.floor(Date.now() / 1000) - ageSeconds);
  const signature = `v0=${createHmac("sha256", secret).update(`v0:${timestamp}:${body}`).digest("hex")}`;
  const signed = { "x-slack-request-timestamp": timestamp, "x-slack-signature": signature };
  return { method: "POST", headers: { "content-type": "application/json", ...signed }, body };
}

let sent = 0;

/** The owner's message in the bot's channel, as `fetch` options. */
export const slackMessage = (text, fields = {}, signing = {}) =>
  slackRequest(
    {
      type: "event_callback",
      event: {
        type: "message",
        user: SLACK_OWNER,
        channel: "C0001",
        ts: `1700000100.${String(++sent).padStart(6, "0")}`,
        text,
        ...fields,
      },
    },
    signing,
  );
