import { createParser } from "eventsource-parser";
import { jsonIn, request } from "../../lib/client.ts";
import { RouseError } from "../../lib/errors.ts";
import { valueAt } from "../../lib/paths.ts";
import { bodyOf } from "../ask.ts";
import { failureIn, failureOf } from "../failures.ts";
import { FileSlots } from "./file-slots.ts";

/** Twice the cap on other answers, since a stream wraps each token in some 250 bytes. */
const MAX_STREAM = 16 * 1024 * 1024;
const EVENTS = "text/event-stream";
/** Avoids parsing text-only events twice. */
const NOTABLE = /"(error|usage|refusal)"\s*:\s*[{"]|:\s*"(error|response\.completed)"/;

/** Each API's name for the most tokens that an answer may have. */
const LIMIT_AT = ["max_completion_tokens", "max_tokens", "max_output_tokens", "generationConfig.maxOutputTokens"];

export type Fields = Record<string, unknown>;

const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function merge(base: unknown, added: unknown): unknown {
  if (!isFields(base) || !isFields(added)) return added;
  return {
    ...base,
    ...Object.fromEntries(Object.entries(added).map(([key, value]) => [key, merge(base[key], value)])),
  };
}

/**
 * Intercepts one request between a provider's package and its server. The packages drop or reword errors, so errors are
 * read here from the raw response.
 */
export class Wire {
  failure: RouseError | undefined;
  /** The server's raw usage. It is kept even if the response fails. */
  usage: Fields | undefined;
  /** The answer, if it came as one JSON body. */
  whole: string | undefined;
  /** The server said that it had no more to send. */
  isComplete = false;
  /** The most output tokens that the request allowed, if it said. */
  outputLimit: number | undefined;
  readonly files = new FileSlots();

  constructor(private readonly parameters: Fields) {}

  withParameters(body: unknown): unknown {
    const merged = merge(body, this.parameters);
    const limits = LIMIT_AT.map((path) => Number(valueAt(merged, path.split("."))));
    this.outputLimit = limits.find((limit) => limit > 0);
    return merged;
  }

  /** A package that asks again, to read a body that was no stream, gets that body without a second request. */
  readonly fetch: typeof fetch = async (input, init) => {
    if (this.whole !== undefined) return new Response(this.whole);
    const url = String(input);
    const sent = JSON.parse(String(init?.body));
    const settings = { ...init, body: this.files.bodyOf(this.withParameters(sent)) };
    return this.#exchange(url, settings).catch((error: unknown) => {
      throw this.fail(RouseError.from(error));
    });
  };

  fail(error: RouseError): RouseError {
    this.failure ??= error;
    return this.failure;
  }

  async #exchange(url: string, init: RequestInit): Promise<Response> {
    let stream: ReadableStream<Uint8Array> | undefined;
    const answer = await request(url, init, async (...call) => {
      const response = await fetch(...call);
      if (!response.ok || !response.body || !response.headers.get("content-type")?.includes(EVENTS)) return response;
      // A stream is read separately, as it arrives and with its own size limit.
      stream = response.body;
      return new Response();
    });
    if (!answer.ok) throw failureOf(answer);
    // Some proxies send a stream under another type.
    if (/^\s*(data|event)?:/.test(answer.text)) stream = new Blob([answer.text]).stream();
    if (stream) return new Response(this.watch(stream), { headers: { "content-type": EVENTS } });
    this.read(bodyOf(answer.text, url));
    if (this.failure) throw this.failure;
    this.whole = answer.text;
    this.isComplete = true;
    return new Response(answer.text);
  }

  /** Takes note of a whole body, or of one event. */
  read(body: unknown): void {
    this.failure ??= failureIn(body);
    this.isComplete ||= valueAt(body, ["type"]) === "response.completed";
    const usage = ["usage", "message.usage", "response.usage"].map((path) => valueAt(body, path.split(".")));
    this.usage = { ...this.usage, ...usage.find(isFields) };
  }

  /** Wraps a stream so that it ends cleanly even if the source fails. The package then still reports usage. */
  watch(source: ReadableStream<Uint8Array>): ReadableStream<Uint8Array> {
    const reader = source.getReader();
    const decoder = new TextDecoder();
    const parser = createParser({
      onEvent: ({ data }) => {
        if (data === "[DONE]") this.isComplete = true;
        else if (NOTABLE.test(data)) this.read(jsonIn(data));
      },
    });
    const lost = (code: string, cause: string): undefined => void this.fail(new RouseError(code, cause));
    let size = 0;
    return new ReadableStream({
      pull: async (controller) => {
        const chunk = await reader.read().catch(() => lost("broken_answer", "the model's answer broke off"));
        size += chunk?.value?.length ?? 0;
        if (size > MAX_STREAM) lost("answer_too_large", `the model's answer is larger than ${MAX_STREAM} bytes`);
        else if (chunk?.value) {
          parser.feed(decoder.decode(chunk.value, { stream: true }));
          controller.enqueue(chunk.value);
          if (!this.isComplete) return;
        }
        if (size === 0) lost("unfinished", "the model's answer was an empty stream");
        // The last event may lack its blank line.
        parser.feed("\n\n");
        controller.enqueue(new Uint8Array([10, 10]));
        controller.close();
        void reader.cancel().catch(() => {});
      },
      cancel: (reason) => reader.cancel(reason),
    });
  }
}
