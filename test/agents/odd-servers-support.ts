import { expect } from "vitest";

export const saying = (words) => expect.stringContaining(words);
export const refuse = (message, status = 400, more = {}) => Response.json({ error: { message, ...more } }, { status });
export const event = (delta, finish_reason) => `data: ${JSON.stringify({ choices: [{ delta, finish_reason }] })}\n\n`;
export const stream = (body, type = "text/event-stream") => new Response(body, { headers: { "content-type": type } });
export const dead = (cause) => ({ status: "dead", firstError: saying(cause) });

/** A case whose first answer fails, so that it is tried again. */
export const fails = (answer, cause) => [
  (_, nth) => (nth === 1 ? answer() : "Again."),
  { reply: "Again.", firstError: saying(cause) },
];
export const atOnce = (reply, more) => ({ reply, firstError: undefined, ...more });
