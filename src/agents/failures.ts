import { type Answer, errorOf, jsonIn } from "../lib/client.ts";
import { type FailureKind, RouseError } from "../lib/errors.ts";
import { valueAt } from "../lib/paths.ts";
import { SECOND } from "../lib/time.ts";

/** A row matches when all its conditions hold. Fields that it omits are derived from the status. */
interface Row {
  statuses?: number[];
  /** Matched against the body's message or error code. */
  says?: RegExp;
  hasRetryAfter?: true;
  code?: string;
  kind?: FailureKind;
  fix?: string;
}

const NO_STATUS = 0;
const BAD_REQUEST = [400, 422];
const NO_CREDIT = {
  code: "no_credit",
  kind: "setup",
  fix: "add credit to the provider's account, or raise its spending limit",
} as const;
const BAD_KEY = { kind: "setup", fix: "check the agent's apiKey or token" } as const;
const NO_MODEL = { kind: "setup", fix: "check the agent's model and baseUrl" } as const;

const CREDENTIAL = "(api[ _-]?key|(api|access|auth|authentication|bearer)[ _-]token|credentials?)";
const WRONG = "(incorrect|invalid|not valid|wrong|missing|expired|revoked|disabled|required|not found)";
/** Such as "Incorrect API key provided" and "Your API key has expired". */
const WRONG_KEY = new RegExp(`${WRONG}[ _](x-)?${CREDENTIAL}|${CREDENTIAL}( \\w+){0,2}[ _]${WRONG}`, "i");
/** Such as "model 'nope' not found" and "Invalid model: nope". */
const WRONG_MODEL =
  /\bmodel:?( \S+)? (is |was )?(not found|does not exist|not exist)|(unknown|invalid|no such) model\b/i;
/** The list of tools is too long, as over 128 is at OpenAI and Groq, or one tool in it is refused. */
const WRONG_TOOLS =
  /'tools' ?:|\btools(\.\d|\[\d)|function[ _]declarations|Invalid schema for function|maximum tools limit/i;

/** The status alone misleads: an empty account is a 400, a 402 or a 429, by provider. The first match wins. */
const FAILURES: Row[] = [
  // OpenRouter's limit on what may be spent at once.
  { statuses: [402], hasRetryAfter: true, kind: "unavailable" },
  { statuses: [402], says: /max_tokens/, ...NO_CREDIT, fix: "add credit, or lower max_tokens in parameters" },
  { statuses: [402], ...NO_CREDIT },
  // Not "billing" or "quota": Gemini's ordinary rate limit has both words.
  { says: /insufficient_quota|credit_balance_exhausted|_(spend|usage)_limit_(exceeded|reached)/, ...NO_CREDIT },
  { says: /credit balance is too low|API usage limits|billing_error/, ...NO_CREDIT },
  { says: /credits are depleted|payment_required|blocked_api_access/, ...NO_CREDIT },
  {
    says: /\b(3036|4006):|daily free allocation/,
    ...NO_CREDIT,
    fix: "wait for 00:00 UTC, when Workers AI's free allowance starts again, or move to the Paid plan",
  },
  { statuses: [429], says: /\blimit: 0\b|"quotaValue":"0"/, kind: "setup", fix: "choose a model that your plan has" },

  { statuses: [401], ...BAD_KEY },
  { says: /authentication_error/, ...BAD_KEY },
  { statuses: [...BAD_REQUEST, 403, 500, NO_STATUS], says: WRONG_KEY, ...BAD_KEY },
  { statuses: [403], says: /permission_(error|denied)|unauthori[sz]ed|authenticat|authorization failed/i, ...BAD_KEY },
  { statuses: [404, 410], ...NO_MODEL },
  { says: /model_not_found|model_decommissioned|not a valid model ID|\b(5007|5028|3042):/, ...NO_MODEL },
  { statuses: [...BAD_REQUEST, 403, 500, NO_STATUS], says: WRONG_MODEL, ...NO_MODEL },
  { says: /\b(5035|5016|5018|3023|3041):/, kind: "setup", fix: "choose a model that your Cloudflare account may use" },

  {
    statuses: [...BAD_REQUEST, 413, 500, NO_STATUS],
    says: /context[ _](length|size|window)|prompt is too long|input token count|reduce the length/i,
    code: "too_long",
    kind: "refused",
    fix: "send less text, or choose a model with a larger context",
  },
  ...[{ statuses: [413] }, { says: /request[ _](is )?too[ _]large|payload_too_large/i }].map(
    (sign): Row => ({
      ...sign,
      code: "too_long",
      kind: "refused",
      fix: "send less text, or lower the output limit in parameters: it counts towards the provider's limit",
    }),
  ),
  { says: /content_policy_violation|invalid_prompt|"refusal"|was flagged/, code: "content_refused", kind: "refused" },

  // A mistake by the model, or a history that was shortened mid-turn. A new attempt may succeed.
  { says: /tool_use_failed|bound to a different conversation/, kind: "failed" },
  { statuses: BAD_REQUEST, says: /cache_control/, code: "no_cache_control", kind: "failed" },
  { statuses: BAD_REQUEST, says: /stream_options/, code: "no_stream_options", kind: "failed" },
  { statuses: [...BAD_REQUEST, 501], says: /\bstream(ing)?\b/i, code: "no_streaming", kind: "failed" },
  // OpenClaw sends this when its agent retracts streamed text.
  { says: /append-only response stream/, code: "no_streaming", kind: "failed" },
  // These would refuse every message alike, so the messages wait.
  {
    statuses: BAD_REQUEST,
    says: WRONG_TOOLS,
    kind: "setup",
    fix: "list fewer tools in each MCP skill's `tools`, and leave out any tool that the error names",
  },
  {
    statuses: BAD_REQUEST,
    says: /reasoning_effort|thought_signature|reasoning_(content|details)/,
    kind: "setup",
    fix: "set the agent's api to that of its provider, and check its parameters",
  },
  {
    statuses: BAD_REQUEST,
    says: /(unknown|unsupported)_(parameter|value)|Unknown name|Unrecognized request|Extra inputs|' is unsupported/,
    kind: "setup",
    fix: "check the agent's parameters",
  },
  { says: /does not support tools/, kind: "setup", fix: "choose a model that calls tools, or take its skills away" },
  { says: /requires --jinja/, kind: "setup", fix: "start llama-server with --jinja" },
  { says: /requires --enable-auto-tool-choice/, kind: "setup", fix: "start vLLM with the flags that the error names" },

  // A 400 may quote a name such as that of the tool `get_rate_limit`.
  { statuses: BAD_REQUEST },
  // In a stream these come with no status.
  {
    says: /overloaded|rate[ _]limit|slow_down|provider_unavailable|capacity_exceeded|\b(3021|3040):/i,
    kind: "unavailable",
  },
  { statuses: [NO_STATUS], says: /invalid_request_error/, kind: "refused" },
];

/** Fields that quote the conversation. They are ignored, so that user text cannot select a row. */
const QUOTES = ["input", "failed_generation", "flagged_input"];

/** The model may have done the work and been paid for it, and another attempt would be as slow. */
const cutOffInSilence = (): RouseError =>
  new RouseError("http_524", "HTTP 524: the agent sent nothing for about two minutes, so Cloudflare ended the call", {
    kind: "refused",
    fix: "choose a faster model or less reasoning, or a server that streams; a longer timeout does not help",
  });

/** Classifies a provider's error. An error inside a 200, or from a binding, may have no status. */
export function failureOf({ status, headers = new Headers(), text }: Partial<Answer> & { text: string }): RouseError {
  if (status === 524) return cutOffInSilence();
  const plain = errorOf({ status: status ?? 500, headers, text });
  const body = jsonIn(text.slice(0, 100_000));
  const words = JSON.stringify(body ?? plain.message, (key, value) => (QUOTES.includes(key) ? undefined : value));
  const row = FAILURES.find(
    ({ statuses, says, hasRetryAfter }) =>
      (statuses?.includes(status ?? NO_STATUS) ?? true) &&
      (says?.test(words) ?? true) &&
      (!hasRetryAfter || headers.has("retry-after")),
  );
  const cause = status ? plain.message : plain.message.replace("HTTP 500", "the provider reported an error");
  return new RouseError(row?.code ?? plain.code, cause + upstreamsWords(body), {
    kind: row?.kind ?? plain.details.kind,
    retryAfterMs: plain.details.retryAfterMs ?? geminisWait(words),
    fix: row?.fix ?? plain.details.fix,
  });
}

/** OpenRouter's own sentence is only "Provider returned error". */
function upstreamsWords(body: unknown): string {
  const text = valueAt(body, ["error", "metadata", "raw"]);
  if (typeof text !== "string") return "";
  return errorOf({ status: 500, headers: new Headers(), text }).message.replace("HTTP 500", "");
}

/** Gemini suggests a wait of seconds even for a daily quota. In that case, normal backoff is used instead. */
function geminisWait(words: string): number | undefined {
  const seconds = /"retryDelay":"([\d.]+)s"/.exec(words)?.[1];
  return seconds && !words.includes("PerDay") ? Number(seconds) * SECOND : undefined;
}

/** Where an error sits in a 200's body, or in one event of a stream. */
const ERROR_AT = ["error", "0.error", "choices.0.error", "response.error", "x_groq.error"];
const REFUSAL_AT = ["choices.0.delta.refusal", "choices.0.message.refusal"];

export function failureIn(body: unknown): RouseError | undefined {
  const isError = valueAt(body, ["type"]) === "error";
  const saidAt = (paths: string[]): unknown =>
    paths.map((path) => valueAt(body, path.split("."))).find((value) => value && JSON.stringify(value) !== "{}");
  if (saidAt(REFUSAL_AT)) return new RouseError("content_refused", "the model refused to answer", { kind: "refused" });
  const error = saidAt(ERROR_AT) ?? (isError ? body : undefined);
  if (!error) return undefined;
  const code = String(valueAt(error, ["code"]));
  return failureOf({ status: /^[45]\d\d$/.test(code) ? Number(code) : undefined, text: JSON.stringify({ error }) });
}

/** All keys at any depth, except `type`, which appears in many errors. */
const namesIn = (value: unknown): string[] =>
  value && typeof value === "object" && !Array.isArray(value)
    ? Object.entries(value).flatMap(([name, inner]) => (name === "type" ? [] : [name, ...namesIn(inner)]))
    : [];

/** A bad request that names one of the agent's `parameters` would be the same for every message, so they wait. */
export function blamingParameters(error: RouseError, parameters: unknown): RouseError {
  const words = error.message.split(/\W+/);
  const name = /^http_(400|422)$/.test(error.code) && namesIn(parameters).find((name) => words.includes(name));
  if (!name) return error;
  return new RouseError(error.code, error.message, { kind: "setup", fix: `check ${name} in the agent's parameters` });
}
