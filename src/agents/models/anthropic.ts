import type { EntryOf } from "../../config/entries.ts";
import * as field from "../../config/fields.ts";
import { modelFetch } from "../ask.ts";
import type { AgentKind } from "../kind.ts";
import { agentSchema } from "../kind.ts";
import { modelAgent } from "./agent.ts";

const schema = agentSchema("anthropic", {
  model: field.setting(),
  apiKey: field.secret(field.token),
  baseUrl: field.url.optional(),
});

export const anthropic: AgentKind<EntryOf<typeof schema>> = {
  schema,
  create: (entry, app) =>
    modelAgent(app, entry, async () => {
      const { baseUrl = "https://api.anthropic.com", apiKey, model } = entry;
      const { createAnthropic } = await import("@ai-sdk/anthropic");
      return createAnthropic({ baseURL: `${baseUrl.replace(/(\/v1)?\/?$/, "")}/v1`, apiKey, fetch: modelFetch })(model);
    }),
};
