import * as z from "zod";
import type { Entry } from "./entries.ts";
import * as field from "./fields.ts";

const server = field.object({
  type: z.literal("openai").optional(),
  baseUrl: field.url,
  model: field.setting(),
  apiKey: field.secret(field.token).optional(),
});

const workersAi = field.object({ type: z.literal("workers-ai"), model: field.setting().optional() });

export const transcriptionSchema = z.discriminatedUnion("type", [server, workersAi], {
  error: 'must be {baseUrl, apiKey, model}, or {type: "workers-ai"}',
});

export type Transcription = z.output<typeof transcriptionSchema> & Pick<Entry, "off">;
