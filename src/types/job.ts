import type { Handling, Rights } from "./message.ts";
import type { LastResult } from "./status.ts";
import type { Editor } from "./trust.ts";

export const MAX_AGENT_JOBS = 20;

type JobRights = Pick<Rights, "skills" | "accounts" | "approve">;

/** The turn that makes or changes a job. The job inherits its rights. */
export type JobEditor = Editor & JobRights;

/** What a job stores about the turn that created it. */
export interface Maker extends JobRights {
  /** The turn's trigger: "owner" for chat. */
  trigger: string;
  /** The job's message is outside text. Such a job is always a reminder. */
  isFenced: boolean;
}

/** What a job would be after a change. `when` is its schedule in words. */
export interface JobPreview {
  reminder: boolean;
  when?: string;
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
  /** It posts its message, with no model. */
  reminder: boolean;
  /** Its message is outside text. */
  isFenced: boolean;
  history: number | null;
  missed: "once" | "skip";
  include: string[] | null;
  skills: string[] | null;
  sessionId: string;
  agent: string | null;
  replyTo: Handling["replyTo"] | null;
  source: "config" | "api" | "agent";
  /** For a job that an agent created: the trigger of that turn. */
  madeBy: string | null;
  addedAt: string | null;
  /** A one-time job that has run. */
  isFinished: boolean;
  warning?: string;
  lastRun?: LastResult | null;
}
