import type { EntryOf } from "../../config/entries.ts";
import * as field from "../../config/fields.ts";
import type { AgentKind } from "../kind.ts";
import { agentSchema } from "../kind.ts";
import { modelAgent } from "./agent.ts";
import { CACHE, type Provider, parametersField } from "./provider.ts";

const schema = agentSchema("anthropic", {
  model: field.setting(),
  apiKey: field.secret(field.token),
  baseUrl: field.url.optional(),
  parameters: parametersField,
});

type Entry = EntryOf<typeof schema>;

/**
 * Claude's thinking is bound to all that came before it, and is refused once that has changed. The API requires a
 * type. One in the agent's parameters replaces this one.
 */
const DROP_THINKING = { thinking: { type: "adaptive", blockBinding: { prefixMismatchBehavior: "drop_block" } } };

export function providerOf(settings: Omit<Entry, "id" | "type">): Provider {
  const { baseUrl = "https://api.anthropic.com", apiKey, model, parameters, price } = settings;
  const baseURL = `${baseUrl.replace(/(\/v1)?\/?$/, "")}/v1`;
  return {
    key: `anthropic ${baseURL} ${model}`,
    url: baseURL,
    model,
    price,
    parameters,
    connect: async ({ fetch }) =>
      (await import("@ai-sdk/anthropic")).createAnthropic({ baseURL, apiKey, fetch })(model),
    options: ({ isRewritten, isWorthCaching }) => ({
      anthropic: { ...(isRewritten && DROP_THINKING), ...(isWorthCaching && CACHE) },
    }),
  };
}

export const anthropic: AgentKind<Entry> = {
  schema,
  create: (entry, app) => modelAgent(app, entry, async () => providerOf(entry)),
};
