import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type { LanguageModel } from "ai";
import type { AgentConfig } from "../../config/schema.ts";
import { modelFetch } from "../ask.ts";

export const openai = ({ baseUrl, apiKey, model }: Extract<AgentConfig, { type: "openai" }>): LanguageModel =>
  createOpenAICompatible({ name: "openai", baseURL: baseUrl, apiKey, fetch: modelFetch }).chatModel(model);
