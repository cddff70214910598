import { chunksOf, DONE, readChat, USAGE } from "./chat.ts";
import { demand, KEY, THOUGHT } from "./server.ts";

const error = (code, type, message, more) => [code, { error: { code, message, type, ...more } }];
const invalid = (message) => error(400, "invalid_request_error", message);
const CONTEXT = 4096;

const errors = {
  badKey: error(401, "authentication_error", "Invalid API Key"),
  rateLimit: error(429, "api_error", "Too many requests"),
  tooLong: error(400, "exceed_context_size_error", "The request does not fit.", { n_ctx: CONTEXT }),
  overloaded: error(503, "unavailable_error", "Loading model"),
  modelGone: error(404, "not_found_error", "model 'qwen3' not found"),
};

/** llama.cpp with a context of 4,096 tokens, and a model that reasons in its text. Like Ollama, it has no `tool_choice`. */
export const local = {
  errors,
  agent: (url) => ({ type: "openai", baseUrl: `${url}/v1`, model: "qwen3" }),
  parameters: { temperature: 0 },
  hasNoFilter: true,

  read(body, { url, headers }) {
    demand(url.pathname === "/v1/chat/completions", error(404, "not_found_error", "File Not Found"));
    demand(headers.get("authorization") === `Bearer ${KEY}`, errors.badKey);
    demand(JSON.stringify([body.messages, body.tools]).length / 4 <= CONTEXT, errors.tooLong);
    demand(
      !body.messages.some(({ content }) => content?.some?.(({ type }) => type === "file")),
      invalid("invalid message format"),
    );
    const call = readChat(body, invalid);
    // So its model stops calling tools only when it is told to in words.
    return { ...call, mayCall: !/no more tools/i.test(call.results.at(-1) ?? "") };
  },

  *events(step, request) {
    const { chunk, said, last } = chunksOf(step, request);
    for (const content of ["<thi", `nk>\n${THOUGHT}\n</th`, "ink>\n\n"]) yield chunk({ content });
    yield* said;
    if (step.end === "error") yield errors.overloaded[1];
    if (step.end === "error" || step.end === "drop") return;
    yield last;
    if (request.body.stream_options?.include_usage) yield { ...chunk({}), choices: [], usage: USAGE };
    yield DONE;
  },
};
