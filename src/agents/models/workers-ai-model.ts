import { createWorkersAI, type WorkersAISettings } from "workers-ai-provider";
import { RouseError } from "../../lib/errors.ts";
import type { App } from "../../types/app.ts";
import { failureOf } from "../failures.ts";
import type { Provider } from "./provider.ts";
import type { Fields, Wire } from "./wire.ts";
import { repairAnswer, repairStream } from "./workers-ai-answer.ts";

const DEFAULT_MODEL = "@cf/google/gemma-4-26b-a4b-it";
/** The binding has no address, and the same prices as this. Nothing is sent there. */
const REST_API = "https://api.cloudflare.com/client/v4/accounts/any/ai";
/** The binding's codes for a request that it will never take. */
const BAD_REQUEST = /\b(3003|3039|5004|5005|5006|5019):/;
/** Without a limit, some models stop at 256 tokens. */
const MAX_TOKENS = 8192;
/** The limit counts towards the model's context, and some models have only 4,096 tokens of that. */
const MAX_TOKENS_IF_SMALL = 1024;

interface Binding {
  run(model: string, inputs: unknown, options: unknown): Promise<unknown>;
}

export function workersAiProvider(
  app: App,
  entry: Partial<Pick<Provider, "model" | "parameters" | "price">>,
): Provider {
  const { model = DEFAULT_MODEL, parameters, price } = entry;
  const binding = app.platform.env.AI as Binding | undefined;
  if (!binding) {
    throw new RouseError("no_ai_binding", "this Worker has no Workers AI binding", {
      kind: "setup",
      fix:
        app.config.plan === "local"
          ? "choose another type of agent: Workers AI runs only on Cloudflare"
          : "uncomment [ai] in wrangler.toml, and deploy",
    });
  }
  return {
    key: `workers-ai ${model}`,
    url: REST_API,
    model,
    price,
    parameters,
    connect: async (wire) => createWorkersAI({ binding: through(wire, binding) } as WorkersAISettings)(model),
  };
}

const through = (wire: Wire, binding: Binding): Binding => ({
  async run(model, inputs, options) {
    const ask = (maxTokens: number): Promise<unknown> => {
      const body = wire.withParameters({ ...(inputs as Fields), max_tokens: maxTokens });
      return binding.run(model, wire.files.filled(body), options).catch((error: unknown) => {
        const text = RouseError.from(error).message;
        throw failureOf({ text, status: BAD_REQUEST.test(text) ? 400 : undefined });
      });
    };
    const isForLimit = ({ code, message }: RouseError): boolean =>
      wire.outputLimit === MAX_TOKENS && (code === "too_long" || message.includes("max_tokens"));
    const output = await ask(MAX_TOKENS)
      .catch((error: RouseError) => (isForLimit(error) ? ask(MAX_TOKENS_IF_SMALL) : Promise.reject(error)))
      .catch((error: RouseError) => Promise.reject(wire.fail(error)));
    if (output instanceof ReadableStream) return repairStream(wire.watch(output), wire.outputLimit);
    wire.read(output);
    return repairAnswer(output, wire.outputLimit);
  },
});
