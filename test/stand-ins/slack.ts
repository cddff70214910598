import { createHmac } from "node:crypto";
import { chatService, jsonBody } from "./chat.ts";

const HOOK = "/services/T0001/B0001/hooksecret";
const TOKEN = "xoxb-0001-bottoken";
const SIGNING_SECRET = "0123456789abcdef0123456789abcdef";
const CHANNELS = ["C0001", "D0001"];
export const SLACK_OWNER = "U0001";

const refuse = (error) => Response.json({ ok: false, error });

/** Slack. `webhook` and `bot` are config entries for it, and `history` maps the ts of earlier posts to their text. */
export async function slackStandIn() {
  const history = new Map();
  const service = await chatService(async (request, posts) => {
    const { pathname, searchParams } = new URL(request.url);
    if (pathname.startsWith("/services/")) {
      if (pathname !== HOOK) return new Response("no_service", { status: 404 });
      const body = await jsonBody(request);
      if (!body) return new Response("invalid_payload", { status: 400 });
      if (body.blocks?.some(({ type }) => type === "markdown")) return new Response(null, { status: 500 });
      if (!body.text?.trim()) return new Response("no_text", { status: 400 });
      posts.push({ ...body, text: body.text.slice(0, 40_000) });
      return new Response("ok");
    }
    const authorization = request.headers.get("authorization");
    if (authorization !== `Bearer ${TOKEN}`) return refuse(authorization ? "invalid_auth" : "not_authed");
    if (pathname === "/api/conversations.replies") {
      const ts = searchParams.get("ts");
      if (!CHANNELS.includes(searchParams.get("channel"))) return refuse("channel_not_found");
      if (!history.has(ts)) return refuse("thread_not_found");
      return Response.json({ ok: true, messages: [{ ts, text: history.get(ts) }] });
    }
    if (pathname !== "/api/chat.postMessage") return refuse("unknown_method");
    const body = await jsonBody(request);
    if (!body || typeof (body.thread_ts ?? "") !== "string") return refuse("invalid_arguments");
    if (!CHANNELS.includes(body.channel)) return refuse("channel_not_found");
    if (body.markdown_text && (body.text || body.blocks)) return refuse("markdown_text_conflict");
    if (!body.text?.trim()) return refuse("no_text");
    const ts = `1700000000.${String(posts.length + 1).padStart(6, "0")}`;
    posts.push({ ...body, text: body.text.slice(0, 40_000), ts });
    history.set(ts, body.text);
    return Response.json({ ok: true, channel: body.channel, ts, message: { text: body.text } });
  });
  const bot = { token: TOKEN, channel: "C0001", apiUrl: service.url, secret: SIGNING_SECRET, owners: [SLACK_OWNER] };
  return Object.assign(service, {
    history,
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
