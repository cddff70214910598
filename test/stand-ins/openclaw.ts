import { listen } from "../support/server.ts";

/** An OpenClaw gateway's two ways to run a turn. Set `hookStatus` or `chatEnabled` to change how it behaves. */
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
  return Response.json({ choices: [{ message: { role: "assistant", content: `turn ${turns}` } }] });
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
