import type { LanguageModelV3CallOptions } from "@ai-sdk/provider";
import { utf8 } from "../../lib/bytes.ts";
import { valueAt } from "../../lib/paths.ts";
import type { Usage } from "../../types/agent.ts";
import type { ModelAnswer } from "./answer.ts";
import type { Fields } from "./wire.ts";

export type TokenUsage = Partial<Usage> & { model?: string };

const BYTES_PER_TOKEN = 4;
/** About what a photo or one page of a PDF takes. */
const TOKENS_PER_FILE = 1500;

/** The package's count, which includes cached and reasoning tokens, or else the server's partial report. */
export function reportedUsage({ usage }: ModelAnswer, raw: Fields = {}): TokenUsage {
  const figure = (path: string): number | undefined => {
    const value = valueAt(raw, path.split("."));
    return typeof value === "number" && value >= 0 ? value : undefined;
  };
  // Anthropic counts these on top of its input.
  const [read = 0, written = 0] = [figure("cache_read_input_tokens"), figure("cache_creation_input_tokens")];
  const inputTokens =
    usage?.inputTokens.total || figure("prompt_tokens") || (figure("input_tokens") ?? 0) + read + written || undefined;
  const outputTokens = usage?.outputTokens.total || (figure("completion_tokens") ?? figure("output_tokens"));
  const tokens = (inputTokens ?? 0) + (outputTokens ?? 0) || figure("total_tokens");
  // With the user's own provider key, OpenRouter's cost is only its fee.
  const [fee, upstream] = [figure("cost"), figure("cost_details.upstream_inference_cost")];
  const costUsd = raw.is_byok !== true ? fee : upstream === undefined ? undefined : upstream + (fee ?? 0);
  // Cached tokens are part of the input, whatever a server claims.
  const cacheReadTokens = Math.min(usage?.inputTokens.cacheRead || read, inputTokens ?? 0);
  const allWritten = usage?.inputTokens.cacheWrite || figure("prompt_tokens_details.cache_write_tokens") || written;
  const cacheWriteTokens = Math.min(allWritten, (inputTokens ?? 0) - cacheReadTokens);
  const cached = { cacheReadTokens: cacheReadTokens || undefined, cacheWriteTokens: cacheWriteTokens || undefined };
  const known = { tokens, inputTokens, outputTokens, ...cached, costUsd };
  return Object.fromEntries(Object.entries(known).filter(([, value]) => value !== undefined));
}

const tokensIn = (text: string): number => Math.ceil(utf8(text).length / BYTES_PER_TOKEN);

/** For an answer that broke off. Most servers report usage only at the end, so it is estimated from the text's size. */
export function estimatedUsage(
  { prompt, tools = [] }: LanguageModelV3CallOptions,
  { content, streamedInput }: ModelAnswer,
  reported: TokenUsage,
): TokenUsage {
  const files = prompt.flatMap((message) =>
    message.role === "user" ? message.content.filter(({ type }) => type === "file") : [],
  );
  const inputTokens =
    reported.inputTokens ?? tokensIn(JSON.stringify([tools, prompt])) + files.length * TOKENS_PER_FILE;
  const words = content.map((part) => ("text" in part ? part.text : "")).join("");
  const input = streamedInput ?? content.map((part) => (part.type === "tool-call" ? part.input : "")).join("");
  const outputTokens = Math.max(reported.outputTokens ?? 0, tokensIn(words + input));
  return { ...reported, tokens: inputTokens + outputTokens, inputTokens, outputTokens };
}
