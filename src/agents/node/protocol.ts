import { z } from "zod";
import { SECOND } from "../../lib/time.ts";
import type { Task } from "../../types/agent.ts";

/** A node sends "ping" this often. Either end disconnects after `SILENCE_LIMIT` without a message. */
export const PING_INTERVAL = 10 * SECOND;
export const SILENCE_LIMIT = 35 * SECOND;

/** The close code for a connection that a newer one replaced. */
export const REPLACED = 4001;

/** From the Worker. A task holds text only: the node alone decides what runs. */
export type Order = { type: "run"; task: Task } | { type: "cancel"; sessionId: string; key: string };

const ofTask = { sessionId: z.string(), key: z.string() };

/** From the node. */
export const result = z.union([
  z.object({ ...ofTask, reply: z.string(), tokens: z.number().nonnegative().optional() }),
  z.object({
    ...ofTask,
    error: z.object({
      code: z.string(),
      message: z.string(),
      details: z.object({
        kind: z.enum(["unavailable", "setup", "budget", "failed", "refused"]).optional(),
        retryAfterMs: z.number().optional(),
        fix: z.string().optional(),
      }),
    }),
  }),
]);
export type Result = z.infer<typeof result>;
