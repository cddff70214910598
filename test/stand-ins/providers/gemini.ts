import { demand, halves, KEY, THOUGHT, textOf } from "./server.ts";

const error = (code, status, message, details) => [code, { error: { code, message, status, details } }];
const invalid = (message, details) => error(400, "INVALID_ARGUMENT", message, details);
const exhausted = (message, details) => error(429, "RESOURCE_EXHAUSTED", message, details);
const QUOTA = "You exceeded your current quota, please check your plan and billing details.";
const FIELDS = "contents systemInstruction generationConfig safetySettings tools toolConfig";

const errors = {
  badKey: invalid("API key not valid. Please pass a valid API key.", [{ reason: "API_KEY_INVALID" }]),
  noCredit: exhausted("Your prepayment credits are depleted."),
  rateLimit: exhausted(QUOTA, [{ violations: [{ quotaId: "RequestsPerMinute" }] }, { retryDelay: "40s" }]),
  notInPlan: exhausted(`${QUOTA} Quota exceeded for metric: requests, limit: 0`),
  tooLong: invalid("The input token count (1200000) exceeds the maximum number of tokens allowed."),
  overloaded: error(503, "UNAVAILABLE", "The model is experiencing high demand."),
  modelGone: error(404, "NOT_FOUND", "models/gemini-1.0 is not found."),
};

/** Gemini's own API. Its `agent` has the address of the compatible one, as a config from before `api` does. */
export const gemini = {
  errors,
  agent: (url) => ({ type: "openai", api: "google", baseUrl: `${url}/v1beta/openai/`, model: "gemini-3-flash" }),
  parameters: { generationConfig: { maxOutputTokens: 900 } },

  read(body, { url, headers, issued }) {
    const path = "/v1beta/models/gemini-3-flash:streamGenerateContent?alt=sse";
    demand(url.pathname + url.search === path, errors.modelGone);
    demand(headers.get("x-goog-api-key") === KEY, errors.badKey);
    for (const key of Object.keys(body)) {
      demand(FIELDS.split(" ").includes(key), invalid(`Invalid JSON payload received. Unknown name "${key}".`));
    }
    const parts = (content, key) => (content?.parts ?? []).filter((part) => part[key]);
    for (const [index, content] of body.contents.entries()) {
      const calls = parts(content, "functionCall");
      if (calls.length === 0) continue;
      // The real one also takes a placeholder, at the cost of the model's reasoning.
      demand(issued.has(calls[0].thoughtSignature), invalid("Function call is missing a thought_signature."));
      const answers = parts(body.contents[index + 1], "functionResponse");
      demand(answers.length === calls.length, invalid("Each function call needs a function response."));
    }
    const said = body.contents.filter(({ role }) => role === "user");
    return {
      texts: said.map((content) => textOf(content.parts)).filter(Boolean),
      results: said.flatMap((content) => parts(content, "functionResponse")).map((part) => JSON.stringify(part)),
      tools: (body.tools?.[0].functionDeclarations ?? []).map(({ name }) => name),
      mayCall: body.toolConfig?.functionCallingConfig.mode !== "NONE",
    };
  },

  *events({ text, tool, end }, { issued, id }) {
    const chunk = (part, more) => ({ candidates: [{ content: { role: "model", parts: [part] }, ...more }] });
    if (end === "filter" && !text) return yield { promptFeedback: { blockReason: "PROHIBITED_CONTENT" } };
    yield chunk({ text: THOUGHT, thought: true });
    for (const piece of halves(text)) yield chunk({ text: piece });
    issued.set(id, true);
    if (tool) yield chunk({ functionCall: { name: tool, args: {} }, thoughtSignature: id });
    if (end === "error") yield errors.overloaded[1];
    if (end === "error" || end === "drop") return;
    yield {
      ...chunk({ text: "" }, { finishReason: { length: "MAX_TOKENS", filter: "SAFETY" }[end] ?? "STOP" }),
      usageMetadata: { promptTokenCount: 20, candidatesTokenCount: 4, thoughtsTokenCount: 3, totalTokenCount: 27 },
    };
  },
};
