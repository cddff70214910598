import { listen } from "../support/server.ts";

/**
 * What the chat stand-ins share. `handle(request, posts)` is the service; it adds what it accepts to `posts`.
 * `script` holds answers for the next requests: a Response, a function that gives one, or null to let one through.
 * Requests for which `isAside` holds come at any time, so they take no step of the script and are not counted.
 */
export async function chatService(handle, isAside = (_path) => false) {
  const service = { posts: [], script: [], requests: 0 };
  const server = await listen(async (request) => {
    if (isAside(new URL(request.url).pathname)) return handle(request, service.posts);
    service.requests++;
    const step = service.script.shift();
    if (step) return typeof step === "function" ? step(request) : step;
    return handle(request, service.posts);
  });
  return Object.assign(service, server);
}

/** The body of a JSON POST in valid Unicode, or undefined. */
export async function jsonBody(request) {
  if (request.method !== "POST" || !request.headers.get("content-type")?.startsWith("application/json")) return;
  const wellFormed = (_, value) => {
    if (typeof value === "string" && !value.isWellFormed()) throw new Error("lone surrogate");
    return value;
  };
  try {
    return JSON.parse(await request.text(), wellFormed);
  } catch {}
}
