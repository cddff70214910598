import { z } from "zod";
import { SECOND } from "../../lib/time.ts";
import type { NodeTask } from "../../types/agent.ts";

/** A node sends "ping" this often. Either end disconnects after `SILENCE_LIMIT` without a message. */
export const PING_INTERVAL = 10 * SECOND;
export const SILENCE_LIMIT = 35 * SECOND;

/** The close code for a connection that a newer one replaced. */
export const REPLACED = 4001;

/** From the Worker. A task holds text and pictures only: the node alone decides what runs. */
export type Order = { type: "run"; task: NodeTask } | { type: "cancel"; sessionId: string; key: string };

const ofTask = { sessionId: z.string(), key: z.string() };

const progress = { ...ofTask, answered: z.string().optional() };
const amount = z.number().nonnegative().optional();

/** From the node. */
const result = z.union([
  z.object({ ...progress, reply: z.string(), tokens: amount, costUsd: amount }),
  z.object({
    ...progress,
    request: z.object({
      id: z.string().regex(/^[0-9a-f]{12}$/),
      kind: z.string(),
      title: z.string(),
      input: z.record(z.string(), z.unknown()),
      folder: z.string(),
      explanation: z.string(),
    }),
  }),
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

export const report = z.union([
  result,
  // The id of a request that its agent no longer waits on.
  z.object({ closed: z.string() }),
  // What a task has cost that no reply reports, as when it fails or is stopped.
  z.object({ ...ofTask, lateCostUsd: z.number().positive() }),
]);
export type Report = z.infer<typeof report>;

/** Headers of a node's connection: the ids of its open requests, and whether it wants pictures. */
export const REQUESTS_HEADER = "rouse-requests";
export const PICTURES_HEADER = "rouse-pictures";
