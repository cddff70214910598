import { demand, halves, KEY, THOUGHT, textOf } from "./server.ts";

const error = (status, type, message, more) => [status, { type: "error", error: { type, message, ...more } }];
const invalid = (message) => error(400, "invalid_request_error", message);
const FIELDS = "model messages system max_tokens tools tool_choice stream thinking temperature metadata cache_control";

const errors = {
  badKey: error(401, "authentication_error", "invalid x-api-key"),
  noCredit: invalid("Your credit balance is too low to access the Anthropic API."),
  "noCredit limits": invalid("You have reached your specified API usage limits."),
  "noCredit billing": error(402, "billing_error", "There is a problem with your payment."),
  "noCredit enforced": error(429, "rate_limit_error", "You have reached your monthly limit.", {
    details: { error_code: "enforced_spend_limit_reached" },
  }),
  rateLimit: [...error(429, "rate_limit_error", "This request would exceed your rate limit."), { "retry-after": "60" }],
  neverFits: error(413, "request_too_large", "Request exceeds the maximum allowed number of bytes."),
  tooLong: invalid("prompt is too long: 250000 tokens > 200000 maximum"),
  overloaded: error(529, "overloaded_error", "Overloaded"),
  modelGone: error(404, "not_found_error", "model: claude-2"),
};

/** All that a thinking block is bound to. */
const before = ({ system, tools, messages }, index) => JSON.stringify([system, tools, messages.slice(0, index)]);

/** Anthropic's Messages API, with a model whose thinking is bound to its conversation. */
export const anthropic = {
  errors,
  agent: (url) => ({ type: "anthropic", baseUrl: url, model: "claude-sonnet-5-5" }),
  parameters: { max_tokens: 900 },

  read(body, { url, headers, issued }) {
    demand(url.pathname === "/v1/messages", error(404, "not_found_error", "Not found"));
    demand(headers.get("x-api-key") === KEY, errors.badKey);
    demand(headers.has("anthropic-version") && body.max_tokens, invalid("anthropic-version and max_tokens: required"));
    for (const key of Object.keys(body)) {
      demand(FIELDS.split(" ").includes(key), invalid(`${key}: Extra inputs are not permitted`));
    }
    demand(!body.thinking || body.thinking.type, invalid("thinking.type: Field required"));
    const drops =
      headers.get("anthropic-beta")?.includes("thinking-binding-controls") &&
      body.thinking?.block_binding?.prefix_mismatch_behavior === "drop_block";
    const blocks = (message, type) => (message?.content ?? []).filter((block) => block.type === type);
    for (const [index, message] of body.messages.entries()) {
      for (const { text } of blocks(message, "text")) demand(text.trim(), invalid("text blocks must be non-empty"));
      for (const { id } of blocks(message, "tool_use")) {
        const [{ signature, thinking } = {}] = blocks(message, "thinking");
        demand(issued.has(signature) && thinking === THOUGHT, invalid("thinking blocks cannot be modified"));
        const isBound = issued.get(signature) === before(body, index);
        demand(isBound || drops, invalid("The thinking block is bound to a different conversation."));
        const isAnswered = blocks(body.messages[index + 1], "tool_result").some((block) => block.tool_use_id === id);
        demand(isAnswered, invalid("tool_use ids were found without tool_result blocks immediately after"));
      }
    }
    const said = body.messages.filter(({ role }) => role === "user");
    return {
      texts: said.map(({ content }) => textOf(content)).filter(Boolean),
      results: said.flatMap((message) => blocks(message, "tool_result")).map(({ content }) => content),
      tools: (body.tools ?? []).map(({ name }) => name),
      mayCall: body.tool_choice?.type !== "none",
    };
  },

  *events({ text, tool, end }, { body, issued, id }) {
    let index = -1;
    function* block(content_block, deltas) {
      yield { type: "content_block_start", index: ++index, content_block };
      for (const delta of deltas) yield { type: "content_block_delta", index, delta };
      yield { type: "content_block_stop", index };
    }
    const usage = { input_tokens: 12, cache_read_input_tokens: 8, output_tokens: 1 };
    const message = { id: `msg_${id}`, type: "message", role: "assistant", model: body.model, content: [], usage };
    yield { type: "message_start", message };
    yield { type: "ping" };
    issued.set(id, before(body, body.messages.length));
    yield* block({ type: "thinking", thinking: "" }, [
      { type: "thinking_delta", thinking: THOUGHT },
      { type: "signature_delta", signature: id },
    ]);
    const deltas = halves(text).map((piece) => ({ type: "text_delta", text: piece }));
    if (text) yield* block({ type: "text", text: "" }, deltas);
    const use = { type: "tool_use", id: `toolu_${id}`, name: tool, input: {} };
    if (tool) yield* block(use, [{ type: "input_json_delta", partial_json: "" }]);

    if (end === "error") yield errors.overloaded[1];
    if (end === "error" || end === "drop") return;
    const stop_reason = { length: "max_tokens", filter: "refusal" }[end] ?? (tool ? "tool_use" : "end_turn");
    yield { type: "message_delta", delta: { stop_reason, stop_sequence: null }, usage: { output_tokens: 7 } };
    yield { type: "message_stop" };
  },
};
