import { listen } from "../../support/server.ts";

export const KEY = "provider-key-0123456789";
export const THOUGHT = "private reasoning";

/** `[status, body, headers]`, as a dialect's `errors` hold them. */
const refusal = ([status, body, headers]) => Response.json(body, { status, headers });

/** Ends a request with a refusal, from any depth. */
export function demand(holds, answer) {
  if (!holds) throw refusal(answer);
}

export const textOf = (content) =>
  typeof content === "string" ? content : (content ?? []).map((part) => part.text ?? "").join("");

/** The line that Rouse puts before each message to a model. */
export const HEADER = /^\[\w{3} \d{1,2} \w{3} \d{4} \d\d:\d\d, .*\]\n/;

export const withoutHeader = (content) =>
  typeof content === "string"
    ? content.replace(HEADER, "")
    : content.map((part) => (part.text ? { ...part, text: withoutHeader(part.text) } : part));

export const halves = (text = "") => [text.slice(0, text.length / 2), text.slice(text.length / 2)].filter(Boolean);

/**
 * A provider's API, which refuses what the real one refuses.
 *
 * A dialect's `read` checks a request and gives `{texts, results, tools, mayCall}`: what the user has said, the
 * results of this turn's tools, the tools' names, and whether one may be called. `script` makes a step of that:
 * `{text?, tool?, end?}`, or `{error}` with a name from the dialect's `errors`. `end` is "length", "filter", "error"
 * (in mid-stream) or "drop" (the stream just ends). The dialect's `events` stream the step, with reasoning before it,
 * and count 20 tokens in and 7 out.
 */
export async function providerServer(dialect, script) {
  const calls = [];
  /** What the server has signed, for a dialect to check when it comes back. */
  const issued = new Map();
  const server = await listen(async (request) => {
    const body = await request.json();
    try {
      const call = { ...dialect.read(body, { url: new URL(request.url), headers: request.headers, issued }), body };
      call.texts = call.texts.map(withoutHeader);
      calls.push(call);
      const step = script(call);
      if (step.error) return refusal(dialect.errors[step.error]);
      const lines = [...dialect.events(step, { body, issued, id: crypto.randomUUID().slice(0, 8) })].map((event) =>
        typeof event === "string"
          ? `${event}\n\n`
          : `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`,
      );
      return new Response(ReadableStream.from(lines.map((line) => Buffer.from(line))), {
        headers: { "content-type": "text/event-stream" },
      });
    } catch (thrown) {
      if (thrown instanceof Response) return thrown;
      return new Response(`the stand-in broke: ${thrown.stack}`, { status: 400 });
    }
  });
  return { calls, agent: { apiKey: KEY, ...dialect.agent(server.url) } };
}
