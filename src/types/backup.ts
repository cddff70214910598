/** One exported record, such as a message or a job. */
export interface BackupRecord {
  type: string;
  data: Record<string, unknown>;
}

export interface DumpPage {
  /** A JSON list of records. It stays text on its way through the Worker, which has little CPU time. */
  records: string;
  nextCursor: string | null;
}

/** An object whose data `rouse export` writes and `rouse import` brings back. */
export interface Portable {
  dump(cursor?: string): DumpPage | Promise<DumpPage>;
  /** Imports a JSON list of records atomically, and returns how many changed something. Safe to repeat. */
  restore(records: string): number | Promise<number>;
}

export const PORTABLE_KINDS = [
  "session",
  "desk",
  "memory",
  "scheduler",
  "mailbox",
  "poller",
  "gate",
  "arrivals",
  "bus",
] as const;

export interface ObjectRef {
  kind: (typeof PORTABLE_KINDS)[number];
  name: string;
}

/** The target's status before an import. */
export interface ImportCheck {
  paused: boolean;
  /** By the target's clock, which its retention follows. */
  now: string;
  retentionDays: number;
  /** The estimated row writes left in today's quota. Null if there is no quota. */
  rowsLeft: number | null;
}

/** Room for a message with the largest payload, reply and steps, within what a call to an object takes. */
export const MAX_IMPORT_BODY = 24 * 1024 * 1024;
