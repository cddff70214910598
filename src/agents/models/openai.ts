import * as z from "zod";
import type { EntryOf } from "../../config/entries.ts";
import * as field from "../../config/fields.ts";
import type { AgentKind } from "../kind.ts";
import { agentSchema } from "../kind.ts";
import { modelAgent } from "./agent.ts";
import { API_NAMES, providerAt } from "./apis.ts";
import { parametersField } from "./provider.ts";

const schema = agentSchema("openai", {
  baseUrl: field.url,
  model: field.setting(),
  apiKey: field.secret(field.token).optional(),
  api: z.enum(API_NAMES).optional().describe("By default it follows the host of baseUrl."),
  parameters: parametersField,
});

export const openai: AgentKind<EntryOf<typeof schema>> = {
  schema,
  create: (entry, app) => modelAgent(app, entry, async () => providerAt(entry)),
};
