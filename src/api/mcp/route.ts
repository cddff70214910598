import { readBody } from "../../lib/body.ts";
import type { App } from "../../types/app.ts";
import { requireAssistant } from "../auth.ts";

const MAX_BODY = 1024 * 1024;

export async function serveMcp(request: Request, app: App): Promise<Response> {
  await requireAssistant(request, app);
  const { url, method } = request;
  const text = new TextDecoder().decode(await readBody(request, MAX_BODY));
  const asked = { url, method, headers: [...request.headers], body: method === "POST" ? text : undefined };
  const { body, ...init } = await app.object("mcp").answer(asked);
  return new Response(body, init);
}
