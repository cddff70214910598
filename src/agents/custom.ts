import type { EntryOf } from "../config/entries.ts";
import { ownCode, withOptions } from "../config/entries.ts";
import * as field from "../config/fields.ts";
import type { AgentKind } from "./kind.ts";
import { agentSchema } from "./kind.ts";

const schema = agentSchema("custom", { options: field.options });

export const custom: AgentKind<EntryOf<typeof schema>> = {
  schema,
  create(entry, app) {
    const agent = ownCode(app.extensions.agents, "agent", entry.id);
    return { run: (turn) => agent.run(withOptions(turn, entry)), requests: agent.requests?.bind(agent) };
  },
};
