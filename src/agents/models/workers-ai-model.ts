import { APICallError, type LanguageModel, wrapLanguageModel } from "ai";
import { createWorkersAI, type WorkersAISettings } from "workers-ai-provider";
import { kindOfStatus } from "../../lib/client.ts";
import { RouseError } from "../../lib/errors.ts";
import type { App } from "../../types/app.ts";

const DEFAULT_MODEL = "@cf/google/gemma-4-26b-a4b-it";
/** Workers AI's codes for a model that does not exist, or no longer does. */
const NO_SUCH_MODEL = /\b(5007|5028)\b/;

export function workersAiModel(app: App, { model }: { model?: string }): LanguageModel {
  const binding = app.platform.env.AI;
  if (!binding) {
    throw new RouseError("no_ai_binding", "this Worker has no Workers AI binding", {
      kind: "setup",
      fix:
        app.config.plan === "local"
          ? "choose another type of agent: Workers AI runs only on Cloudflare"
          : "uncomment [ai] in wrangler.toml, and deploy",
    });
  }
  return wrapLanguageModel({
    model: createWorkersAI({ binding } as WorkersAISettings)(model ?? DEFAULT_MODEL),
    middleware: {
      specificationVersion: "v3",
      wrapGenerate: async ({ doGenerate }) => doGenerate().then(undefined, rethrow),
    },
  });
}

function rethrow(error: unknown): never {
  if (!APICallError.isInstance(error)) throw error;
  const kind = NO_SUCH_MODEL.test(error.message) ? "setup" : kindOfStatus(error.statusCode ?? 500);
  throw new RouseError("workers_ai", `Workers AI: ${error.message}`, { kind });
}
