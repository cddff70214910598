import type { AgentKind } from "./kind.ts";
import { agentSchema } from "./kind.ts";

export const relay: AgentKind = {
  schema: agentSchema("relay", {}),
  echoes: true,
  concurrency: Infinity,
  create: () => ({ run: async (turn) => turn.prompt }),
};
