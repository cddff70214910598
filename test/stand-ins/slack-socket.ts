import { once } from "node:events";
import { onTestFinished } from "vitest";
import { WebSocketServer } from "ws";
import { listen } from "../support/server.ts";
import { SLACK_OWNER, slackStandIn } from "./slack.ts";

const refuse = (error) => Response.json({ ok: false, error });
const RETRIES = 3;

/**
 * Slack in Socket Mode, in front of the stand-in that takes posts. An event that is not acknowledged is sent again on
 * each new socket, up to three times. A press is sent once. Changing `appToken` revokes the old one.
 */
export async function slackSocketStandIn() {
  const chat = await slackStandIn();
  const tickets = new Set();
  const messages = [];
  const verifyClient = ({ req }) => tickets.delete(req.url);
  const hub = new WebSocketServer({ host: "127.0.0.1", port: 0, verifyClient });
  await once(hub, "listening");
  onTestFinished(() => {
    slack.drop();
    hub.close();
  });

  function send(envelope) {
    [...hub.clients].at(-1)?.send(JSON.stringify(envelope));
    if (envelope.type !== "events_api" || envelope.retry_attempt++ === RETRIES)
      slack.unacknowledged.delete(envelope.envelope_id);
  }

  hub.on("connection", (socket) => {
    slack.hellos++;
    socket.send(JSON.stringify({ type: "hello", num_connections: hub.clients.size + slack.otherSockets }));
    socket.on("message", (data) => slack.unacknowledged.delete(JSON.parse(String(data)).envelope_id));
    for (const envelope of slack.unacknowledged.values()) send(envelope);
  });

  function page(all, params) {
    const found = all.filter(({ ts }) => Number(ts) > Number(params.get("oldest")));
    const start = Number(params.get("cursor"));
    const end = start + Math.min(Number(params.get("limit") ?? 100), slack.pageSize);
    const has_more = end < found.length;
    const shown = found.slice(start, end).map(({ channel, ...message }) => message);
    const response_metadata = { next_cursor: has_more ? String(end) : "" };
    return Response.json({ ok: true, messages: shown, has_more, response_metadata });
  }

  const server = await listen(async (request) => {
    const { pathname, search } = new URL(request.url);
    const method = pathname.replace("/api/", "");
    const token = request.headers.get("authorization")?.replace("Bearer ", "");
    if (method === "apps.connections.open") {
      if (request.method !== "POST") return refuse("insecure_request");
      if (token !== slack.appToken) return refuse(token === chat.bot.token ? "not_allowed_token_type" : "invalid_auth");
      const ticket = `/link?ticket=${crypto.randomUUID()}`;
      tickets.add(ticket);
      return Response.json({ ok: true, url: `ws://127.0.0.1:${hub.address().port}${ticket}` });
    }
    const params = new URLSearchParams(search || (await request.clone().text()));
    const inChat = messages.filter(({ channel }) => channel === params.get("channel"));
    const thread = inChat.filter(({ thread_ts }) => thread_ts === params.get("ts"));
    const isOurs = method === "conversations.replies" ? thread.length > 0 : /^auth\.test|\.history$/.test(method);
    if (!isOurs) return fetch(new Request(chat.url + pathname + search, request));
    if (token !== chat.bot.token) return refuse("invalid_auth");
    if (method === "auth.test") return Response.json({ ok: true, team_id: "T0001", user_id: "U0BOT", bot_id: "B0001" });
    if (method === "conversations.replies") return page(thread, params);
    if (slack.historyError) return refuse(slack.historyError);
    if (!["C0001", "D0001"].includes(params.get("channel"))) return refuse("channel_not_found");
    return page(inChat.filter(({ ts, thread_ts = ts }) => thread_ts === ts).reverse(), params);
  });

  const { secret, ...sending } = chat.bot;
  const appToken = "xapp-1-A0001-apptoken";
  const slack = {
    ...server,
    posts: chat.posts,
    told: chat.told,
    responseUrl: `${chat.url}/actions/response`,
    appToken,
    channel: { ...sending, apiUrl: server.url, appToken },
    sockets: hub.clients,
    unacknowledged: new Map(),
    hellos: 0,
    otherSockets: 0,
    pageSize: 999,
    historyError: undefined,
    push(type, payload) {
      const envelope_id = crypto.randomUUID();
      const envelope = { type, envelope_id, payload, accepts_response_payload: false, retry_attempt: 0 };
      slack.unacknowledged.set(envelope_id, envelope);
      send(envelope);
    },
    /** A message whose retries all ended while no socket was open. Only the history has it. */
    writeUnheard(text, fields = {}) {
      const ts = Math.max(Date.now() / 1000, Number(messages.at(-1)?.ts ?? 0) + 0.001).toFixed(6);
      const message = { type: "message", user: SLACK_OWNER, channel: "C0001", ts, text, ...fields };
      const parent = messages.find((each) => each.ts === message.thread_ts);
      if (parent) Object.assign(parent, { thread_ts: parent.ts, latest_reply: ts });
      messages.push(message);
      return { ...message };
    },
    /** The owner's message in the bot's channel. Gives its `ts`. */
    write(text, fields = {}) {
      const event = slack.writeUnheard(text, fields);
      const channel_type = event.channel.startsWith("D") ? "im" : "channel";
      slack.push("events_api", { type: "event_callback", team_id: "T0001", event: { ...event, channel_type } });
      return event.ts;
    },
    disconnect(reason) {
      for (const socket of hub.clients) socket.send(JSON.stringify({ type: "disconnect", reason }));
    },
    drop() {
      for (const socket of hub.clients) socket.terminate();
    },
  };
  return slack;
}
