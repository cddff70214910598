import type { EntryOf } from "../../config/entries.ts";
import * as field from "../../config/fields.ts";
import { modelFetch } from "../ask.ts";
import type { AgentKind } from "../kind.ts";
import { agentSchema } from "../kind.ts";
import { modelAgent } from "./agent.ts";

const schema = agentSchema("openai", {
  baseUrl: field.url,
  model: field.setting(),
  apiKey: field.secret(field.token).optional(),
});

export const openai: AgentKind<EntryOf<typeof schema>> = {
  schema,
  create: (entry, app) =>
    modelAgent(app, entry, async () => {
      const { baseUrl, apiKey, model } = entry;
      const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
      return createOpenAICompatible({ name: "openai", baseURL: baseUrl, apiKey, fetch: modelFetch }).chatModel(model);
    }),
};
