import { createAnthropic } from "@ai-sdk/anthropic";
import type { LanguageModel } from "ai";
import type { AgentConfig } from "../../config/schema.ts";
import { modelFetch } from "../ask.ts";

export function anthropic({ baseUrl, apiKey, model }: Extract<AgentConfig, { type: "anthropic" }>): LanguageModel {
  const root = (baseUrl ?? "https://api.anthropic.com").replace(/(\/v1)?\/?$/, "");
  return createAnthropic({ baseURL: `${root}/v1`, apiKey, fetch: modelFetch })(model);
}
