import { demand, halves, KEY, THOUGHT, textOf } from "./server.ts";

const error = (status, code, message, type = "invalid_request_error") => [status, { error: { message, type, code } }];
const invalid = (message) => error(400, null, message);
const FIELDS = "model input instructions tools tool_choice stream store include reasoning text max_output_tokens top_p";

const errors = {
  badKey: error(401, "invalid_api_key", "Incorrect API key provided."),
  noCredit: error(429, null, "You exceeded your quota, check your plan and billing details.", "insufficient_quota"),
  "noCredit balance": error(429, "credit_balance_exhausted", "You have no credits left."),
  "noCredit project": error(429, "project_spend_limit_exceeded", "This project has reached its limit."),
  "noCredit organization": error(429, "organization_usage_limit_exceeded", "The organization has reached its limit."),
  rateLimit: error(429, "rate_limit_exceeded", "Rate limit reached on tokens per min.", "tokens"),
  neverFits: error(429, "rate_limit_exceeded", "Request too large for gpt-6 on tokens per min.", "tokens"),
  tooLong: error(400, "context_length_exceeded", "Your input is more than this model takes."),
  overloaded: error(503, "server_is_overloaded", "Our servers are busy."),
  modelGone: error(404, "model_not_found", "The model does not exist."),
  contentRefused: error(400, "invalid_prompt", "Invalid prompt: it may violate our usage policy."),
};

/** OpenAI's Responses API. It stores nothing that a later request could refer to. */
export const responses = {
  errors,
  agent: (url) => ({ type: "openai", api: "responses", baseUrl: `${url}/v1`, model: "gpt-6" }),
  parameters: { max_output_tokens: 900 },

  read(body, { url, headers, issued }) {
    demand(headers.get("authorization") === `Bearer ${KEY}`, errors.badKey);
    demand(url.pathname === "/v1/responses", invalid("Function tools with reasoning_effort need /v1/responses."));
    for (const key of Object.keys(body)) {
      demand(FIELDS.split(" ").includes(key), error(400, "unknown_parameter", `Unknown parameter: '${key}'.`));
    }
    const items = (type) => body.input.filter((item) => item.type === type);
    for (const { id, encrypted_content } of [...items("item_reference"), ...items("reasoning")]) {
      demand(encrypted_content && encrypted_content === issued.get(id), invalid(`Item with id '${id}' not found.`));
    }
    const ids = (type) => String(items(type).map(({ call_id }) => call_id));
    demand(ids("function_call") === ids("function_call_output"), invalid("No tool output found for function call."));
    for (const { call_id } of items("function_call")) {
      const hasReasoning = items("reasoning").some(({ id }) => id === call_id.replace("call", "rs"));
      demand(hasReasoning, invalid("Item 'function_call' was provided without its required 'reasoning' item."));
    }
    return {
      texts: body.input.filter(({ role }) => role === "user").map(({ content }) => textOf(content)),
      results: items("function_call_output").map(({ output }) => output),
      tools: (body.tools ?? []).map(({ name }) => name),
      mayCall: body.tool_choice !== "none",
    };
  },

  *events({ text, tool, end }, { body, issued, id }) {
    let [sequence, output_index] = [0, -1];
    const event = (type, fields) => ({ type, sequence_number: sequence++, ...fields });
    function* output(item, deltas, done = {}) {
      yield event("response.output_item.added", { output_index: ++output_index, item });
      for (const [type, fields] of deltas) yield event(type, { item_id: item.id, output_index, ...fields });
      yield event("response.output_item.done", { output_index, item: { ...item, status: "completed", ...done } });
    }
    const response = { id: `resp_${id}`, created_at: 1_700_000_000, model: body.model };
    yield event("response.created", { response });

    issued.set(`rs_${id}`, `sealed-${id}`);
    const sealed = body.include?.includes("reasoning.encrypted_content") ? { encrypted_content: `sealed-${id}` } : {};
    const summary = ["part.added", "text.delta", "part.done"].map((name) => [
      `response.reasoning_summary_${name}`,
      { summary_index: 0, delta: THOUGHT },
    ]);
    yield* output({ type: "reasoning", id: `rs_${id}` }, summary, sealed);
    if (text) {
      const deltas = halves(text).map((delta) => ["response.output_text.delta", { content_index: 0, delta }]);
      yield* output({ type: "message", id: `msg_${id}`, role: "assistant" }, deltas);
    }
    if (tool) {
      const item = { type: "function_call", id: `fc_${id}`, call_id: `call_${id}`, name: tool, arguments: "" };
      yield* output(item, [["response.function_call_arguments.delta", { delta: "{}" }]], { arguments: "{}" });
    }

    const usage = { input_tokens: 20, output_tokens: 7, total_tokens: 27 };
    const close = (status, fields) =>
      event(`response.${status}`, { response: { ...response, status, usage, ...fields } });
    const reason = { length: "max_output_tokens", filter: "content_filter" }[end];
    if (end === "error") yield close("failed", { error: { code: "server_is_overloaded", message: "Try later." } });
    else if (reason) yield close("incomplete", { incomplete_details: { reason } });
    else if (!end) yield close("completed");
  },
};
