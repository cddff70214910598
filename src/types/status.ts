import type { Strangers } from "./listening.ts";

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
    { done: number; silent: number; skipped: number; dead: number; tokens: number; last?: LastResult }
  >;
  /** How many messages are unfinished now. Alerts count neither here nor in `days`. */
  unfinished: number;
  /** The last 30 days that had any event, oldest first, in the owner's zone. */
  days: {
    day: string;
    done: number;
    silent: number;
    skipped: number;
    dead: number;
    tokens: number;
    events: number;
    /** Of the turns whose cost is known. */
    costUsd?: number;
    /** The turns of unknown cost. */
    unpricedTurns?: number;
  }[];
}

/** How one trigger, agent, channel, skill or node is doing. */
export interface SubjectStatus {
  /** The name of its trigger kind, or `agent`, `channel`, `skill` or `node`. */
  kind: string;
  id: string;
  name?: string;
  /** The provider, type, schedule or pattern. */
  detail?: string;
  /** `finished` is a one-time job that has run. */
  state: "ok" | "disabled" | "finished" | "off" | "failing";
  working: boolean;
  cause?: string;
  fix?: string;
  nextRun?: string | null;
  /** For a listening channel, if it has ignored any. */
  strangers?: Strangers;
  last?: LastResult;
}

export interface ProblemView {
  subject: string;
  kind: string;
  cause: string;
  fix?: string;
  since: string;
  waiting: number;
  /** For the kind `dead`: how many of the latest 200 dead messages belong to this problem. */
  dead?: number;
  /** The failure is over, and only its dead messages are left. */
  isOver?: true;
}

/** Today's estimated use of one Free quota; `share` is from 0 to 1. */
export interface Quota {
  name: string;
  used: number;
  limit: number;
  share: number;
}

export interface StatusReport {
  /** While paused, no turn, poll or send starts, and `ok` is false. */
  paused: boolean;
  pausedAt?: string;
  ok: boolean;
  timezone: string;
  triggers: SubjectStatus[];
  agents: SubjectStatus[];
  channels: SubjectStatus[];
  skills: SubjectStatus[];
  nodes: SubjectStatus[];
  problems: ProblemView[];
  /** A call waits for the owner's approval. */
  isAsking: boolean;
  /** How many messages have not ended. */
  unfinished: number;
  missingSecrets: string[];
  quotas: Quota[];
}

export interface SessionPage {
  sessions: { id: string; lastActive: string }[];
  nextCursor: string | null;
}

/** Each answer of the API names the config's time zone in this header, so that all commands can print times in it. */
export const ZONE_HEADER = "rouse-timezone";

/** A result from before a job was added belongs to an earlier job with the same id. */
export const resultSince = (last: LastResult | undefined, since = ""): LastResult | undefined =>
  last && last.at >= since ? last : undefined;
