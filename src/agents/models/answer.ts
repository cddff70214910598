import type {
  LanguageModelV3Content,
  LanguageModelV3FinishReason,
  LanguageModelV3StreamPart,
  LanguageModelV3Usage,
} from "@ai-sdk/provider";

/** What a package made of one answer, streamed or not. */
export interface ModelAnswer {
  content: LanguageModelV3Content[];
  finishReason?: LanguageModelV3FinishReason;
  usage?: LanguageModelV3Usage;
  response?: { modelId?: string };
  error?: unknown;
  /** The input of tool calls as it was streamed. A call that breaks off leaves nothing else. */
  streamedInput?: string;
}

type Words = Extract<LanguageModelV3Content, { type: "text" | "reasoning" }>;

/**
 * Collects a stream in `answer`, so the caller has what came so far even if the stream fails. Each part keeps its
 * metadata, which holds the signatures that must go back to the model.
 */
export async function gather(stream: ReadableStream<LanguageModelV3StreamPart>, answer: ModelAnswer): Promise<void> {
  const unfinished = new Map<string, Words>();
  for await (const part of stream) {
    if (part.type === "tool-call") answer.content.push(part);
    else if (part.type === "tool-input-delta") answer.streamedInput = (answer.streamedInput ?? "") + part.delta;
    else if (part.type === "response-metadata") answer.response = { modelId: part.modelId ?? answer.response?.modelId };
    else if (part.type === "finish") Object.assign(answer, { finishReason: part.finishReason, usage: part.usage });
    else if (part.type === "error") answer.error ??= part.error;
    else if ("id" in part && /^(text|reasoning)-/.test(part.type)) {
      const type = part.type.startsWith("text") ? "text" : "reasoning";
      const key = `${type} ${part.id}`;
      const words: Words = unfinished.get(key) ?? { type, text: "" };
      if (!unfinished.has(key)) answer.content.push(words);
      if ("delta" in part) words.text += part.delta;
      if ("providerMetadata" in part && part.providerMetadata) words.providerMetadata = part.providerMetadata;
      if (part.type.endsWith("-end")) unfinished.delete(key);
      else unfinished.set(key, words);
    }
  }
}

/** Whether the model has begun to answer. From then on the provider charges for the request. */
export const hasBegun = ({ content, streamedInput }: ModelAnswer): boolean =>
  content.length > 0 || streamedInput !== undefined;
