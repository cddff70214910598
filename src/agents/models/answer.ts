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
}

type Words = Extract<LanguageModelV3Content, { type: "text" | "reasoning" }>;

/** Puts a stream together. Each part keeps its metadata, which holds the signatures that must go back to the model. */
export async function gather(stream: ReadableStream<LanguageModelV3StreamPart>): Promise<ModelAnswer> {
  const answer: ModelAnswer = { content: [] };
  const unfinished = new Map<string, Words>();
  for await (const part of stream) {
    if (part.type === "tool-call") answer.content.push(part);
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
  return answer;
}
