import { chatService } from "./chat.ts";

const env = { NTFY_TOKEN: "tk_0123456789abcdefghijklmnopqrs", NTFY_TOPIC: "a-private-topic" };
const refuse = (code, error) => {
  const http = Math.floor(code / 100);
  return Response.json({ code, http, error }, { status: http });
};

/** An ntfy server with accounts, which takes JSON at its root. `env` has the secrets for it. */
export async function ntfyStandIn() {
  const service = await chatService(async (request, posts) => {
    if (new URL(request.url).pathname !== "/") return refuse(40401, "page not found");
    if (request.headers.get("authorization") !== `Bearer ${env.NTFY_TOKEN}`) return refuse(40101, "unauthorized");
    const json = await request.text();
    if (Buffer.byteLength(json) > 8192) return refuse(41303, "JSON body too large");
    const body = JSON.parse(json);
    if (body.topic !== env.NTFY_TOPIC) return refuse(40301, "forbidden");
    if (typeof (body.markdown ?? false) !== "boolean") return refuse(40024, "request body must be valid JSON");
    if (Buffer.byteLength(body.message) > 4095) return refuse(40014, "attachments not allowed");
    return Response.json({ id: String(posts.push(body)), event: "message", ...body });
  });
  return Object.assign(service, { env });
}
