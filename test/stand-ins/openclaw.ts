import { listen } from "../support/server.ts";

/** An OpenClaw gateway's two ways to run a turn. Set `hookStatus`, `chatEnabled`, `reply` or `streamError` to change them. */
export async function openclawGateway() {
  const gateway = {
    token: "gateway-token-0123456789",
    hookToken: "hook-token-0123456789",
    hookStatus: "ok",
    chatEnabled: true,
    chats: [],
    hooks: [],
    url: "",
  };
  const server = await listen(async (request) => {
    const { pathname } = new URL(request.url);
    const token = request.headers.get("authorization")?.replace("Bearer ", "");
    const text = await request.text();
    if (pathname === "/v1/chat/completions" && gateway.chatEnabled) return chat(gateway, token, JSON.parse(text));
    if (pathname === "/hooks/agent") return hook(gateway, token, text, request.headers.get("idempotency-key"));
    return new Response("Not Found", { status: 404 });
  });
  gateway.url = server.url;
  return gateway;
}

function chat(gateway, token, body) {
  const refuse = (status, message, type) => Response.json({ error: { message, type } }, { status });
  if (token !== gateway.token) return refuse(401, "Unauthorized", "unauthorized");
  if (!/^openclaw\/[\w-]+$/.test(body.model)) return refuse(400, "Invalid model", "invalid_request_error");
  gateway.chats.push(body);
  const turns = gateway.chats.filter(({ user }) => user && user === body.user).length;
  const content = (gateway.reply ?? `turn ${turns}`) || "No response from OpenClaw.";
  const usage = { prompt_tokens: 30, completion_tokens: 3, total_tokens: 33 };
  if (!body.stream) {
    return Response.json({ choices: [{ message: { role: "assistant", content }, finish_reason: "stop" }], usage });
  }
  const chunk = (delta, finish_reason = null) => ({ model: body.model, choices: [{ index: 0, delta, finish_reason }] });
  const ending = gateway.streamError
    ? [{ error: { message: gateway.streamError, type: "api_error" } }]
    : [chunk({}, "stop"), ...(body.stream_options?.include_usage ? [{ choices: [], usage }] : [])];
  const events = [chunk({ role: "assistant" }), chunk({ content }), ...ending].map((event) => JSON.stringify(event));
  return new Response([...events, "[DONE]"].map((data) => `data: ${data}\n\n`).join(""), {
    headers: { "content-type": "text/event-stream" },
  });
}

function hook(gateway, token, text, key) {
  if (token !== gateway.hookToken) return new Response("Unauthorized", { status: 401 });
  if (Buffer.byteLength(text) > 256 * 1024) return Response.json({ ok: false, error: "too large" }, { status: 413 });
  const body = JSON.parse(text);
  if (!body.message) return Response.json({ ok: false, error: "message required" }, { status: 400 });
  gateway.hooks.push({ body, key });
  const completion = body.waitForCompletion ? { status: gateway.hookStatus, delivered: false } : undefined;
  return Response.json({ ok: true, runId: `run-${gateway.hooks.length}`, completion });
}
