import { quoteLongNumbers } from "../../lib/json.ts";

/**
 * The client would round a long id as it parses an answer, so those are put in quotes first. It goes line by line,
 * since an answer may be a stream of events that stays open, and no JSON string or number spans lines.
 */
export function withExactNumbers(response: Response): Response {
  if (!response.ok || !response.body) return response;
  let rest = "";
  const lines = new TransformStream<string, string>({
    transform(chunk, controller) {
      const pieces = chunk.split(/(?<=[\r\n])/);
      for (const piece of pieces) {
        rest += piece;
        if (!/[\r\n]$/.test(piece)) continue;
        controller.enqueue(exact(rest));
        rest = "";
      }
    },
    flush: (controller) => controller.enqueue(exact(rest)),
  });
  const text = response.body.pipeThrough(new TextDecoderStream()).pipeThrough(lines);
  return new Response(text.pipeThrough(new TextEncoderStream()), response);
}

/** An event's id is not JSON. */
const exact = (line: string): string => (line.startsWith("id:") ? line : quoteLongNumbers(line));
