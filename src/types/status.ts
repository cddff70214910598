import type { MessageView } from "./message.ts";

/** How a trigger's latest message ended. */
export interface LastResult {
  status: string;
  at: string;
  sessionId: string;
  messageId: string;
  error?: string;
}

export interface Stats {
  events: Record<string, { times: number; count: number }>;
  /** By trigger, such as `cron:morning-briefing`. */
  triggers: Record<
    string,
    { done: number; silent: number; skipped: number; dead: number; tokens: number; last: LastResult }
  >;
  /** The last 30 days that had any event, oldest first, in the owner's zone. */
  days: { day: string; done: number; silent: number; skipped: number; dead: number; tokens: number; events: number }[];
}

export interface Part {
  kind: "cron" | "webhook" | "gmail" | "event" | "agent" | "channel" | "skill" | "node";
  id: string;
  name?: string;
  /** The provider, type, schedule or pattern. */
  detail?: string;
  state: "ok" | "disabled" | "off" | "failing";
  working: boolean;
  cause?: string;
  fix?: string;
  nextRun?: string | null;
  last?: LastResult;
}

export interface ProblemView {
  subject: string;
  kind: string;
  cause: string;
  fix?: string;
  since: string;
  waiting: number;
}

export interface StatusReport {
  ok: boolean;
  timezone: string;
  triggers: Part[];
  agents: Part[];
  channels: Part[];
  skills: Part[];
  nodes: Part[];
  problems: ProblemView[];
  missingSecrets: string[];
  /** Today's estimated use of each Free quota; `share` is from 0 to 1. */
  quotas: { name: string; used: number; limit: number; share: number }[];
}

export interface MessagePage {
  messages: MessageView[];
  nextCursor: string | null;
}

export interface SessionPage {
  sessions: { id: string; lastActive: string }[];
  nextCursor: string | null;
}
