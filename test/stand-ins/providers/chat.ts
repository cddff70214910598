import { demand, halves, textOf } from "./server.ts";

export const USAGE = { prompt_tokens: 20, completion_tokens: 7, total_tokens: 27 };
export const DONE = "data: [DONE]";

/** What all chat-completions servers check, and the call that the request is. */
export function readChat({ messages, tools, tool_choice }, invalid) {
  demand(tools?.length || (!tools && !tool_choice), invalid("tool_choice needs tools, and those must not be empty"));
  const from = (wanted) => messages.filter(({ role }) => role === wanted);
  const called = messages.flatMap(({ tool_calls = [] }) => tool_calls.map(({ id }) => id));
  const answered = from("tool").map(({ tool_call_id }) => tool_call_id);
  demand(String(called) === String(answered), invalid("each tool call needs a tool message"));
  return {
    texts: from("user").map(({ content }) => textOf(content)),
    results: from("tool").map(({ content }) => textOf(content)),
    tools: (tools ?? []).map((tool) => tool.function.name),
    mayCall: tool_choice !== "none",
  };
}

/** The chunks of one step: `said` are its text and its call, and `last` has its finish reason. */
export function chunksOf({ text, tool, end }, { body, id }) {
  const chunk = (delta, finish_reason = null) => ({
    id: `chatcmpl-${id}`,
    object: "chat.completion.chunk",
    created: 1_700_000_000,
    model: body.model,
    choices: [{ index: 0, delta, finish_reason }],
  });
  const call = { index: 0, id: `call_${id}`, type: "function", function: { name: tool, arguments: "{}" } };
  const deltas = [...halves(text).map((content) => ({ content })), ...(tool ? [{ tool_calls: [call] }] : [])];
  const reason = { length: "length", filter: "content_filter" }[end] ?? (tool ? "tool_calls" : "stop");
  return { chunk, said: deltas.map((delta) => chunk(delta)), last: chunk({}, reason) };
}
