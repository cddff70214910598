import { REPORTER_V1, REPORTER_V2 } from "../../events/reporter.ts";

export const MAILBOX_MIGRATIONS = [
  [
    `CREATE TABLE listed (position INTEGER PRIMARY KEY, id TEXT NOT NULL, historyId TEXT,
    failures INTEGER NOT NULL DEFAULT 0, due INTEGER NOT NULL DEFAULT 0)`,
    "CREATE TABLE dispatched (id TEXT PRIMARY KEY, at INTEGER NOT NULL) WITHOUT ROWID",
    ...REPORTER_V1,
  ],
  [
    "UPDATE meta SET key = 'registration' WHERE key = 'watch'",
    `UPDATE meta SET value = json_set(json_remove(value, '$.tries'), '$.failures', value ->> 'tries')
      WHERE key = 'unfinished'`,
    "UPDATE meta SET value = json_set(json_remove(value, '$.tries'), '$.looks', value ->> 'tries') WHERE key = 'pushed'",
    ...REPORTER_V2,
  ],
];
