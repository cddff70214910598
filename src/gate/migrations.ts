import { REPORTER_V1 } from "../events/reporter.ts";

export const GATE_MIGRATIONS = [
  [],
  [
    "UPDATE meta SET key = 'state', value = json_object('spending', json(value)) WHERE key = 'spending'",
    `CREATE TABLE waiters (session TEXT PRIMARY KEY, rank INTEGER NOT NULL, since INTEGER NOT NULL,
    tried_at INTEGER NOT NULL, is_told INTEGER NOT NULL) WITHOUT ROWID`,
    "CREATE INDEX in_order ON waiters (rank, since)",
    "CREATE INDEX untold ON waiters (rank) WHERE is_told = 0",
    ...REPORTER_V1,
  ],
  [
    "ALTER TABLE waiters RENAME COLUMN session TO caller",
    // The size was that of whole turns.
    "UPDATE meta SET value = json_remove(value, '$.size') WHERE key = 'state'",
  ],
];
