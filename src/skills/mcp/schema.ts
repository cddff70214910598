import * as z from "zod";
import type { EntryOf } from "../../config/entries.ts";
import * as field from "../../config/fields.ts";

export const mcpSchema = field.variant("mcp", {
  url: field.secretUrl,
  headers: field.headers.optional(),
  tools: z.array(field.text).optional(),
});

export type McpEntry = EntryOf<typeof mcpSchema>;
