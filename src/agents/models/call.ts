import type { LanguageModelV3, LanguageModelV3CallOptions } from "@ai-sdk/provider";
import { RouseError } from "../../lib/errors.ts";
import type { Usage } from "../../types/agent.ts";
import { gather, type ModelAnswer } from "./answer.ts";
import type { Provider } from "./provider.ts";
import { type Said, saidIn, unreadable } from "./said.ts";
import { Wire } from "./wire.ts";

export type Used = Partial<Usage> & { model?: string };

const STREAM_REFUSALS = ["no_stream_options", "no_streaming"];

/** What each server has refused. It is kept in memory only, since learning it again takes one request. */
const refusals = new Map<string, string>();

/** The server refused to stream as it was asked to, and the next call will ask differently. */
export class AskAgain extends RouseError {}

/** One request to a model. `note` is told what it used, whether or not it then fails. */
export async function callModel(
  provider: Provider,
  request: LanguageModelV3CallOptions,
  note: (used: Used) => void,
): Promise<Said> {
  const refused = refusals.get(provider.key);
  const { stream, ...parameters } = provider.parameters ?? {};
  const streams = stream !== false && refused !== "no_streaming";
  const wire = new Wire(refused ? { ...parameters, stream_options: undefined } : parameters);
  const model = await provider.connect(wire);
  // An attempt that is aborted is closed at once, so what it has used must be told before that.
  const noteSoFar = (): void => note(usedBy({ content: [] }, wire));
  request.abortSignal?.addEventListener("abort", noteSoFar);
  const answer = await answerOf(model, request, wire, streams).catch((error): ModelAnswer => ({ content: [], error }));
  request.abortSignal?.removeEventListener("abort", noteSoFar);
  request.abortSignal?.throwIfAborted();

  const used = usedBy(answer, wire);
  if (used.tokens || !wire.failure) note({ ...used, model: answer.response?.modelId || model.modelId });
  const { failure } = wire;
  if (!failure) {
    if (answer.error && !answer.finishReason) throw unreadable(answer.error);
    return saidIn(answer, wire.isComplete);
  }
  if (!streams || !STREAM_REFUSALS.includes(failure.code)) throw failure;
  refusals.set(provider.key, refused ? "no_streaming" : failure.code);
  throw new AskAgain(failure.code, failure.message, failure.details);
}

/** A stream keeps the connection busy, and Cloudflare cuts one that is silent for about 125 s. */
async function answerOf(
  model: LanguageModelV3,
  request: LanguageModelV3CallOptions,
  wire: Wire,
  streams: boolean,
): Promise<ModelAnswer> {
  if (!streams) return model.doGenerate(request);
  try {
    const answer = await gather((await model.doStream(request)).stream);
    if (wire.whole === undefined) return answer;
  } catch (error) {
    if (wire.whole === undefined) throw error;
  }
  return model.doGenerate(request);
}

/** The package's count, which adds in cached and reasoning tokens. Failing that, what the server had said so far. */
function usedBy({ usage }: ModelAnswer, { usage: raw = {} }: Wire): Used {
  const figure = (name: string): number | undefined => {
    const value = raw[name];
    return typeof value === "number" && value >= 0 ? value : undefined;
  };
  // Anthropic counts these on top of its input.
  const cached = (figure("cache_read_input_tokens") ?? 0) + (figure("cache_creation_input_tokens") ?? 0);
  const inputTokens =
    usage?.inputTokens.total || figure("prompt_tokens") || (figure("input_tokens") ?? 0) + cached || undefined;
  const outputTokens = usage?.outputTokens.total || (figure("completion_tokens") ?? figure("output_tokens"));
  const tokens = (inputTokens ?? 0) + (outputTokens ?? 0) || figure("total_tokens");
  const known = { tokens, inputTokens, outputTokens, costUsd: figure("cost") };
  return Object.fromEntries(Object.entries(known).filter(([, value]) => value !== undefined));
}
