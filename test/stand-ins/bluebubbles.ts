import { chatService, jsonBody } from "./chat.ts";

const PASSWORD = "p&ss word+1";
const CHAT = "iMessage;-;+15555550100";

const answer = (status, message, data) => Response.json({ status, message, data }, { status });

/** A BlueBubbles server without the private API. `channel` is a config entry for it. */
export async function blueBubblesStandIn() {
  const service = await chatService(async (request, posts) => {
    const { pathname, searchParams } = new URL(request.url);
    if (searchParams.get("password") !== PASSWORD) return answer(401, "Unauthorized");
    if (pathname === "/api/v1/ping" && request.method === "GET") return answer(200, "Ping received!", "pong");
    if (pathname !== "/api/v1/message/text") return answer(404, "Not Found");
    const body = await jsonBody(request);
    if (!body?.chatGuid || !body.message || !body.tempGuid) return answer(400, "Validation Error");
    if (body.chatGuid !== CHAT || body.method === "private-api") return answer(500, "Message Send Error");
    posts.push({ text: body.message });
    return answer(200, "Message sent!", { guid: crypto.randomUUID(), tempGuid: body.tempGuid });
  });
  const channel = { id: "imessage", type: "imessage", url: service.url, password: PASSWORD, chatGuid: CHAT };
  return Object.assign(service, { channel });
}
