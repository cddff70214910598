import { EventSourceParserStream } from "eventsource-parser/stream";
import { jsonIn } from "../../lib/client.ts";

/** A whole answer, or one event of a stream. Some models fill in both the native fields and `choices`. */
interface Chunk {
  response?: unknown;
  tool_calls?: unknown[];
  finish_reason?: string;
  choices?: { finish_reason?: string; delta?: { content?: unknown; tool_calls?: unknown[] } }[];
  usage?: { completion_tokens?: number };
}

/** Corrects what `workers-ai-provider` would misread. */
export function repairAnswer(answer: unknown, outputLimit = Infinity): unknown {
  if (typeof answer !== "object" || !answer) return answer;
  const chunk: Chunk = answer;
  const delta = chunk.choices?.[0]?.delta;
  // The package would take both copies. A token that is a number can come as one, and it would drop that from a delta.
  const content = String(delta?.content ?? "");
  if (delta && content) [delta.content, chunk.response] = [content, undefined];
  if (delta?.tool_calls?.length) chunk.tool_calls = undefined;
  // The native format gives no reason for stopping.
  if ((chunk.usage?.completion_tokens ?? 0) >= outputLimit) chunk.finish_reason ??= "length";
  return chunk;
}

export function repairStream(stream: ReadableStream<Uint8Array>, outputLimit?: number): ReadableStream<Uint8Array> {
  const repair = new TransformStream<{ data: string }, string>({
    transform({ data }, controller) {
      const chunk = jsonIn(data);
      controller.enqueue(`data: ${chunk ? JSON.stringify(repairAnswer(chunk, outputLimit)) : data}\n\n`);
    },
  });
  return stream
    .pipeThrough(new TextDecoderStream() as ReadableWritablePair<string, Uint8Array>)
    .pipeThrough(new EventSourceParserStream())
    .pipeThrough(repair)
    .pipeThrough(new TextEncoderStream());
}
