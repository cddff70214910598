import { listen } from "../support/server.ts";
import { HEADER, withoutHeader } from "./providers/server.ts";

const textOf = (content) =>
  typeof content === "string" ? content : (content ?? []).map((part) => part.text ?? "").join("");

const refuse = (status, message) => Response.json({ error: { message, type: "invalid_request_error" } }, { status });

/**
 * A chat-completions server. `script` is a list of steps, whose last one repeats, or a function from a call to a step.
 * A step is the reply's text, `{tool, input, text?}` (or a list of those), a Response, or a function that gives one of these.
 * A call is `{text, system, tools, results, messages, body}`: the last user message, the names of the tools it may call,
 * and the results of this turn's tool calls so far. `text` and `messages` are without their header lines; `header` is the
 * last one, and `body` has them all.
 */
function modelHandler(script, { apiKey } = {}) {
  const calls = [];
  const handle = async (request) => {
    if (request.method !== "POST" || new URL(request.url).pathname !== "/v1/chat/completions") {
      return refuse(404, "Unknown request URL");
    }
    if (apiKey && request.headers.get("authorization") !== `Bearer ${apiKey}`) {
      return refuse(401, `Incorrect API key provided: ${request.headers.get("authorization")}`);
    }
    const body = await request.json();
    if (!body.model || !body.messages?.length) return refuse(400, "model and messages are required");
    if (body.tools?.length === 0) return refuse(400, "tools must not be empty");
    if (body.tool_choice && !body.tools) return refuse(400, "tool_choice is only allowed when tools are specified");
    const call = callOf(body);
    if (call.tools.some((name) => !/^[\w-]{1,64}$/.test(name))) return refuse(400, "invalid tool name");
    calls.push(call);
    const next = Array.isArray(script) ? script[Math.min(calls.length, script.length) - 1] : script;
    const step = typeof next === "function" ? await next(call) : next;
    return step instanceof Response ? step : completion(step, body, calls.length);
  };
  return { calls, handle };
}

/** `agent` is a config entry that uses this server. Each answer counts 15 tokens. */
export async function scriptedModel(script, options = {}) {
  const { calls, handle } = modelHandler(script, options);
  const server = await listen(handle);
  const baseUrl = `${server.url}/v1`;
  const agent = { id: "assistant", type: "openai", baseUrl, model: "scripted" };
  return { url: server.url, baseUrl, calls, agent, close: server.close };
}

function callOf(body) {
  const messages = body.messages.map((message) =>
    message.role === "user" ? { ...message, content: withoutHeader(message.content) } : message,
  );
  const last = messages.findLastIndex(({ role }) => role === "user");
  const texts = (list, wanted) => list.filter(({ role }) => role === wanted).map(({ content }) => textOf(content));
  return {
    text: textOf(messages[last]?.content),
    header: HEADER.exec(textOf(body.messages[last]?.content))?.[0].trim(),
    system: texts(messages, "system").join("\n"),
    tools: ((body.tool_choice !== "none" && body.tools) || []).map((tool) => tool.function.name),
    results: texts(messages.slice(last), "tool"),
    messages,
    body,
  };
}

function completion(step, { model, stream }, serial) {
  const toolCall = ({ tool, input = {} }, index) => ({
    index,
    id: `call_${serial}_${index}`,
    type: "function",
    function: { name: tool, arguments: JSON.stringify(input) },
  });
  const isText = typeof step === "string";
  const message = isText
    ? { role: "assistant", content: step }
    : { role: "assistant", content: step.text ?? null, tool_calls: [step].flat().map(toolCall) };
  const choice = { index: 0, finish_reason: isText ? "stop" : "tool_calls" };
  const usage = { prompt_tokens: 10, completion_tokens: 5, total_tokens: 15 };
  const common = { id: `chatcmpl-${serial}`, created: 1_700_000_000, model, usage };
  if (!stream) return Response.json({ ...common, object: "chat.completion", choices: [{ ...choice, message }] });
  const chunk = { ...common, object: "chat.completion.chunk", choices: [{ ...choice, delta: message }] };
  return new Response(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`, {
    headers: { "content-type": "text/event-stream" },
  });
}
