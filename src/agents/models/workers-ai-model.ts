import { createWorkersAI, type WorkersAISettings } from "workers-ai-provider";
import { RouseError } from "../../lib/errors.ts";
import type { App } from "../../types/app.ts";
import { failureOf } from "../failures.ts";
import type { Provider } from "./provider.ts";
import type { Fields, Wire } from "./wire.ts";

const DEFAULT_MODEL = "@cf/google/gemma-4-26b-a4b-it";
/** The binding's codes for a request that it will never take. */
const BAD_REQUEST = /\b(3003|3039|5004|5005|5006|5019):/;

interface Binding {
  run(model: string, inputs: unknown, options: unknown): Promise<unknown>;
}

export function workersAiProvider(app: App, entry: { model?: string; parameters?: Fields }): Provider {
  const { model = DEFAULT_MODEL, parameters } = entry;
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
    parameters,
    connect: async (wire) => createWorkersAI({ binding: through(wire, binding) } as WorkersAISettings)(model),
  };
}

const through = (wire: Wire, binding: Binding): Binding => ({
  async run(model, inputs, options) {
    const output = await binding.run(model, wire.withParameters(inputs), options).catch((error: unknown) => {
      const text = RouseError.from(error).message;
      throw wire.fail(failureOf({ text, status: BAD_REQUEST.test(text) ? 400 : undefined }));
    });
    if (output instanceof ReadableStream) return wire.watch(output);
    wire.read(output);
    return output;
  },
});
