import type { Handling, Rights } from "./message.ts";
import type { LastResult } from "./status.ts";

export const MAX_AGENT_JOBS = 20;

/** Makes the jobs that come through `/mcp`. No agent can have this id, so neither can change the other's jobs. */
export const MCP_MAKER = "rouse:mcp";

/** The turn in which an agent makes or changes a job. The job inherits its rights. */
export interface Maker extends Rights {
  agent: string;
}

/** A job as the API shows it. */
export interface JobView {
  id: string;
  name: string;
  schedule: string | null;
  at: string | null;
  timezone: string;
  enabled: boolean;
  nextRun: string | null;
  /** The schedule in words. */
  description: string;
  message: string;
  missed: "once" | "skip";
  include: string[] | null;
  skills: string[] | null;
  sessionId: string;
  agent: string | null;
  replyTo: Handling["replyTo"] | null;
  source: "config" | "api" | "agent";
  addedAt: string | null;
  /** A one-time job that has run. */
  isFinished: boolean;
  warning?: string;
  lastRun?: LastResult | null;
}
