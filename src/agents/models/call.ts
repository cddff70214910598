import type { LanguageModelV3, LanguageModelV3CallOptions } from "@ai-sdk/provider";
import { RouseError } from "../../lib/errors.ts";
import { gather, hasBegun, type ModelAnswer } from "./answer.ts";
import { loadCatalog } from "./catalog.ts";
import type { Provider } from "./provider.ts";
import { type ModelResponse, responseIn, unreadable } from "./response.ts";
import { estimatedUsage, reportedUsage, type TokenUsage } from "./usage.ts";
import { Wire } from "./wire.ts";

/** The codes of failures that are fixed by leaving a feature out of the request. */
const REFUSED_FEATURES = ["no_stream_options", "no_streaming", "no_cache_control"];

/** Caches the features that each server has refused. Memory is enough, since relearning one takes one request. */
const refusals = new Map<string, string[]>();

/** The server refused something that a request can do without, and the next call will leave it out. */
export class AskAgain extends RouseError {}

/** Makes one request to a model. `note` receives its usage, even if it fails. */
export async function callModel(
  provider: Provider,
  given: LanguageModelV3CallOptions,
  note: (used: TokenUsage) => void,
): Promise<ModelResponse> {
  const refused = refusals.get(provider.key) ?? [];
  const { stream, ...parameters } = provider.parameters ?? {};
  const streams = stream !== false && !refused.includes("no_streaming");
  if (!streams || refused.includes("no_stream_options")) parameters.stream_options = undefined;
  if (refused.includes("no_cache_control")) parameters.cache_control = undefined;
  const wire = new Wire(parameters);
  const request = { ...given, prompt: wire.files.take(given.prompt) };
  const [model, costOf] = await Promise.all([provider.connect(wire), loadCatalog(provider)]);

  const answer: ModelAnswer = { content: [] };
  const usage = (isWhole: boolean): TokenUsage => {
    const reported = reportedUsage(answer, wire.usage);
    const counts = !isWhole && hasBegun(answer) ? estimatedUsage(request, answer, reported) : reported;
    const used = { ...counts, model: answer.response?.modelId || model.modelId };
    const costUsd = used.costUsd ?? costOf(used);
    return costUsd === undefined ? used : { ...used, costUsd };
  };
  // An aborted attempt is closed at once, so report its usage first.
  const noteSoFar = (): void => note(usage(false));
  request.abortSignal?.addEventListener("abort", noteSoFar);
  await ask(model, request, wire, streams, answer).catch((error: unknown) => {
    Object.assign(answer, { error, finishReason: undefined });
  });
  request.abortSignal?.removeEventListener("abort", noteSoFar);
  request.abortSignal?.throwIfAborted();

  const { failure } = wire;
  const used = usage(!failure && (wire.isComplete || Boolean(answer.finishReason?.raw)));
  if (used.tokens || !failure) note(used);
  if (!failure) return read(answer, request, wire, provider);

  // A server that refuses the options twice is asked without a stream.
  const feature =
    failure.code === "no_stream_options" && refused.includes(failure.code) ? "no_streaming" : failure.code;
  const canLeaveOut = REFUSED_FEATURES.includes(feature) && (streams || feature === "no_cache_control");
  if (canLeaveOut && !refused.includes(feature)) {
    refusals.set(provider.key, [...refused, feature]);
    throw new AskAgain(failure.code, failure.message, failure.details);
  }
  // An outage is retried for days, since that costs nothing. This answer has been paid for, so it uses up an attempt.
  if (hasBegun(answer) && failure.details.kind !== "refused")
    throw new RouseError(failure.code, failure.message, { ...failure.details, kind: "failed" });
  throw failure;
}

/** Fills in `answer`. A stream keeps the connection busy, and Cloudflare cuts one that is silent for about 125 s. */
async function ask(
  model: LanguageModelV3,
  request: LanguageModelV3CallOptions,
  wire: Wire,
  streams: boolean,
  answer: ModelAnswer,
): Promise<void> {
  if (streams) {
    try {
      await gather((await model.doStream(request)).stream, answer);
      if (wire.whole === undefined) return;
    } catch (error) {
      if (wire.whole === undefined) throw error;
    }
  }
  const { content, finishReason, usage, response } = await model.doGenerate(request);
  Object.assign(answer, { content, finishReason, usage, response, error: undefined });
}

function read(answer: ModelAnswer, request: LanguageModelV3CallOptions, wire: Wire, provider: Provider): ModelResponse {
  try {
    if (answer.error && !answer.finishReason) throw unreadable(answer.error);
    return responseIn(answer, request, wire);
  } catch (thrown) {
    const { code, message } = RouseError.from(thrown);
    // Only a complete response proves that the server and the package are incompatible.
    const fix = code === "bad_answer" && wire.isComplete && provider.fixIfUnreadable;
    throw fix ? new RouseError(code, message, { kind: "setup", fix }) : thrown;
  }
}
