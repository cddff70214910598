import type { EntryOf } from "../../config/entries.ts";
import * as field from "../../config/fields.ts";
import type { AgentKind } from "../kind.ts";
import { agentSchema } from "../kind.ts";
import { modelAgent } from "./agent.ts";
import { parametersField } from "./provider.ts";

const schema = agentSchema("workers-ai", { model: field.setting().optional(), parameters: parametersField });

export const workersAi: AgentKind<EntryOf<typeof schema>> = {
  schema,
  create: (entry, app) =>
    modelAgent(app, entry, async () => (await import("./workers-ai-model.ts")).workersAiProvider(app, entry)),
};
