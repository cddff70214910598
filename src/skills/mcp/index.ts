import type { Kind } from "../../types/kind.ts";
import type { Skill } from "../../types/skill.ts";
import type { McpEntry } from "./schema.ts";
import { mcpSchema } from "./schema.ts";

export const mcpSkill: Kind<McpEntry, Skill> = {
  schema: mcpSchema,
  create: (entry) => ({ open: async (context) => (await import("./client.ts")).openServer(entry, context) }),
};
