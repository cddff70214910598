import { chatService, jsonBody } from "./chat.ts";

const HOOK = "/api/webhooks/1001/hooktoken";

/** A Discord webhook. `channel` is a config entry for it. */
export async function discordStandIn() {
  const service = await chatService(async (request, posts) => {
    const { pathname, searchParams } = new URL(request.url);
    if (pathname !== HOOK) return Response.json({ message: "Unknown Webhook" }, { status: 404 });
    if (!request.headers.get("user-agent")?.startsWith("DiscordBot (")) {
      return Response.json({ code: 40333, message: "internal network error" }, { status: 403 });
    }
    const body = await jsonBody(request);
    const valid = body?.content?.trim() && body.content.length <= 2000;
    if (valid) posts.push({ ...body, text: body.content, thread: searchParams.get("thread_id") });
    if (searchParams.get("wait") !== "true") return new Response(null, { status: 204 });
    if (!valid) return Response.json({ message: "Invalid Form Body" }, { status: 400 });
    return Response.json({ id: String(posts.length), content: body.content });
  });
  return Object.assign(service, { channel: { id: "discord", type: "discord", url: service.url + HOOK } });
}
