import { chunksOf, DONE, readChat, USAGE } from "./chat.ts";
import { demand, KEY, THOUGHT } from "./server.ts";

const error = (status, code, message, more) => [
  status,
  { error: { message, type: "invalid_request_error", code, ...more } },
];
const invalid = (message) => error(400, undefined, message);
const MESSAGE_FIELDS = ["role", "content", "name", "reasoning", "tool_calls", "tool_call_id"];

const errors = {
  badKey: error(401, "invalid_api_key", "Invalid API Key"),
  noCredit: error(400, "blocked_api_access", "Your organization has reached its spend alert."),
  rateLimit: error(429, "rate_limit_exceeded", "Rate limit reached on tokens per minute."),
  neverFits: error(413, "rate_limit_exceeded", "Request too large for model on tokens per minute."),
  tooLong: invalid("Please reduce the length of the messages or completion."),
  overloaded: error(503, undefined, "Service Unavailable"),
  "overloaded flex": error(498, "capacity_exceeded", "The flex tier is at capacity."),
  modelGone: error(400, "model_decommissioned", "The model has been decommissioned."),
  // What the model wrote is quoted, and says nothing of the account.
  badToolCall: error(400, "tool_use_failed", "Failed to call a function.", {
    failed_generation: "Your credit balance is too low",
  }),
};

export const groq = {
  errors,
  agent: (url) => ({ type: "openai", api: "groq", baseUrl: `${url}/openai/v1`, model: "openai/gpt-oss-120b" }),
  parameters: { max_completion_tokens: 900 },
  hasNoFilter: true,

  read(body, { url, headers }) {
    demand(url.pathname === "/openai/v1/chat/completions", error(404, "unknown_url", "Unknown request URL"));
    demand(headers.get("authorization") === `Bearer ${KEY}`, errors.badKey);
    for (const key of body.messages.flatMap(Object.keys)) {
      demand(MESSAGE_FIELDS.includes(key), invalid(`property '${key}' is unsupported`));
    }
    demand(!(body.tools?.length > 128), invalid("'tools': maximum number of items is 128"));
    return readChat(body, invalid);
  },

  *events(step, request) {
    const { chunk, said, last } = chunksOf(step, request);
    yield* [chunk({ role: "assistant", reasoning: THOUGHT }), ...said];
    if (step.end === "error") yield { ...chunk({}), x_groq: { error: "Try later." } };
    else if (step.end !== "drop") yield* [{ ...last, x_groq: { usage: USAGE } }, DONE];
  },
};
