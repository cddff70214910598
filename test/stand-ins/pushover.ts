import { chatService, jsonBody } from "./chat.ts";

const env = { PUSHOVER_TOKEN: "a".repeat(15) + "1".repeat(15), PUSHOVER_USER: "u".repeat(15) + "2".repeat(15) };
const LONGEST = { message: 1024, title: 250, url: 512, url_title: 100 };
const refuse = (key, cause) => Response.json({ [key]: "invalid", errors: [cause], status: 0 }, { status: 400 });

/** Pushover's message API, which here refuses whatever passes a documented limit. `env` has the secrets for it. */
export async function pushoverStandIn() {
  const service = await chatService(async (request, posts) => {
    if (new URL(request.url).pathname !== "/1/messages.json") return new Response("not found", { status: 404 });
    const body = await jsonBody(request);
    if (body?.token !== env.PUSHOVER_TOKEN) return refuse("token", "application token is invalid");
    if (body.user !== env.PUSHOVER_USER) return refuse("user", "user identifier is invalid");
    if (!body.message?.trim()) return refuse("message", "message cannot be blank");
    const long = Object.keys(LONGEST).find((key) => [...(body[key] ?? "")].length > LONGEST[key]);
    if (long) return refuse(long, `${long} is too long`);
    return Response.json({ status: 1, request: String(posts.push(body)) });
  });
  return Object.assign(service, { env });
}
