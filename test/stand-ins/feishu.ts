import { createHmac } from "node:crypto";
import { chatService, jsonBody } from "./chat.ts";

const HOOK = "/open-apis/bot/v2/hook/hooktoken";
const SECRET = "feishu-signing-secret";

export const feishuAnswer = (code, msg) => Response.json({ code, msg, data: {} });

/** A Feishu custom bot with signing on. `channel` is a config entry for it. */
export async function feishuStandIn() {
  const service = await chatService(async (request, posts) => {
    if (new URL(request.url).pathname !== HOOK) return feishuAnswer(19001, "incoming webhook access token invalid");
    const body = Number(request.headers.get("content-length")) <= 20_000 && (await jsonBody(request));
    if (body?.msg_type !== "text" || !body.content?.text) return feishuAnswer(9499, "Bad Request");
    const fresh = typeof body.timestamp === "string" && Math.abs(Date.now() / 1000 - body.timestamp) < 3600;
    const sign = createHmac("sha256", `${body.timestamp}\n${SECRET}`).digest("base64");
    if (!fresh || body.sign !== sign) return feishuAnswer(19021, "sign match fail");
    posts.push({ text: body.content.text });
    return feishuAnswer(0, "success");
  });
  return Object.assign(service, { channel: { id: "feishu", type: "feishu", url: service.url + HOOK, secret: SECRET } });
}
