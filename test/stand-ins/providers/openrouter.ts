import { isDeepStrictEqual } from "node:util";
import { chunksOf, DONE, readChat, USAGE } from "./chat.ts";
import { demand, KEY, THOUGHT } from "./server.ts";

const error = (code, error_type, message, more) => [
  code,
  { error: { code, message, metadata: { error_type, ...more } } },
];
const invalid = (message) => error(400, undefined, message);
const upstream = (message) => ({ raw: JSON.stringify({ error: { message } }) });

const errors = {
  badKey: error(401, "authentication", "User not found."),
  noCredit: error(402, "payment_required", "Insufficient credits."),
  "noCredit for the output": error(402, undefined, "This request requires more credits, or fewer max_tokens."),
  rateLimit: error(429, "rate_limit_exceeded", "Rate limit exceeded."),
  "rateLimit in flight": [...error(402, "payment_required", "Too much is in flight."), { "retry-after": "60" }],
  neverFits: error(413, "payload_too_large", "The payload is too large."),
  tooLong: error(400, "context_length_exceeded", "This endpoint's maximum context length is 8192 tokens."),
  "tooLong upstream": error(400, undefined, "Provider returned error", upstream("prompt is too long")),
  overloaded: error(502, "provider_unavailable", "Provider returned error", upstream("The upstream is down.")),
  modelGone: error(400, undefined, "acme/old is not a valid model ID"),
  contentRefused: error(403, "content_policy_violation", "Your input did not pass moderation."),
};

/** OpenRouter, in front of a Gemini model. */
export const openrouter = {
  errors,
  agent: (url) => ({ type: "openai", api: "openrouter", baseUrl: `${url}/api/v1`, model: "google/gemini-3-flash" }),
  parameters: { provider: { sort: "price" } },

  read(body, { url, headers, issued }) {
    demand(url.pathname === "/api/v1/chat/completions", error(404, "not_found", "Not Found"));
    demand(headers.get("authorization") === `Bearer ${KEY}`, errors.badKey);
    for (const { tool_calls, reasoning_details } of body.messages.filter((message) => message.tool_calls)) {
      const isKept = isDeepStrictEqual(reasoning_details, issued.get(tool_calls[0].id));
      demand(isKept, invalid("Gemini models require reasoning_details to be preserved in each request."));
    }
    return readChat(body, invalid);
  },

  *events(step, request) {
    const { chunk, said, last } = chunksOf(step, request);
    const id = `call_${request.id}`;
    const details = [{ type: "reasoning.encrypted", data: request.id, id, format: "google-gemini-v1", index: 0 }];
    request.issued.set(id, details);
    yield ": OPENROUTER PROCESSING";
    yield chunk({ role: "assistant", reasoning: THOUGHT });
    yield chunk({ reasoning_details: details });
    yield* said;
    if (step.end === "drop") return;
    const usage = { ...USAGE, cost: 0.002, ...step.usage };
    if (step.end === "error") return yield { ...chunk({ content: "" }, "error"), ...errors.overloaded[1] };
    yield* [last, { ...chunk({}), usage }, DONE];
  },
};
