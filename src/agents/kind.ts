import * as z from "zod";
import type { TypedEntry } from "../config/entries.ts";
import * as field from "../config/fields.ts";
import { marked } from "../config/marks.ts";
import type { Agent } from "../types/agent.ts";
import type { Kind } from "../types/kind.ts";

const perDay = z.int().min(1).optional();
const perMillion = z.number().min(0);

const anyAgent = {
  instructions: z.string().optional(),
  skills: field.skills.optional(),
  approve: z
    .array(field.matching(/^\S+$/, 'a tool\'s name, with * as a wildcard, such as "notes_delete*"'))
    .optional()
    .describe("The tools that need the owner's word. Only for a model."),
  budget: field
    .object({ turnsPerDay: perDay, tokensPerDay: perDay, usdPerDay: z.number().positive().optional() })
    .optional(),
  price: field
    .object({
      input: perMillion,
      output: perMillion,
      cacheRead: perMillion.optional(),
      cacheWrite: perMillion.optional(),
    })
    .optional()
    .describe("US dollars per million tokens. By default, the provider's published prices."),
  concurrency: z
    .int()
    .min(1)
    .max(500)
    .optional()
    .describe("Turns at once, across sessions. 8 by default, and 4 on a node."),
  fallback: marked(field.oneOrMany(field.text, "an agent's id"), { refersTo: "agent" })
    .optional()
    .describe("The agent or agents that take a turn which this one cannot."),
  // Cloudflare ends an alarm after 15 minutes.
  timeout: field.duration("15m").optional().describe('How long a turn may take. "5m" by default.'),
};

/** The schema of one type of agent: what all agents have, and its own fields. */
export const agentSchema = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  field.variant(type, { ...anyAgent, ...shape });

export type AgentEntry = TypedEntry & z.output<z.ZodObject<typeof anyAgent>>;

export interface AgentKind<Item extends AgentEntry = AgentEntry> extends Kind<Item, Agent> {
  /** Its reply is the message itself. So it has no budget by default, and a sender's `[SILENT]` does not silence it. */
  echoes?: boolean;
  /** The default for the entry's `concurrency`. */
  concurrency?: number;
  /**
   * It runs on a node. A turn that times out there is not tried again, since that would repeat its cost and perhaps its
   * writes. The node itself reports what an unfinished turn has cost.
   */
  isOnNode?: boolean;
  /** The subjects, besides itself, whose problems can hold it up. */
  needs?(entry: Item): string[];
}
