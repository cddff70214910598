import type { Config } from "../config/load.ts";
import { startFanOut } from "../durable/fan-out.ts";
import { queueTable } from "../durable/queue.ts";
import type { Migration } from "../platform/store.ts";
import { addRecentEvents, upgradeAllCovered } from "./upgrade.ts";

/** The bus's store holds the log and everything derived from it. */
export const busMigrations = ({ timezone }: Config): Migration[] => [
  [
    `CREATE TABLE events (seq INTEGER PRIMARY KEY, name TEXT NOT NULL, at INTEGER NOT NULL,
    last_done INTEGER, source TEXT, notice TEXT, data TEXT NOT NULL)`,
    "CREATE INDEX named ON events (name) WHERE name != 'message:done'",
    "CREATE TABLE sources (seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, active_at INTEGER NOT NULL, notice TEXT)",
    "CREATE INDEX active ON sources (active_at)",
    "CREATE TABLE problems (key TEXT PRIMARY KEY, problem TEXT NOT NULL) WITHOUT ROWID",
    `CREATE TABLE troubled (subject TEXT NOT NULL, source TEXT NOT NULL, key TEXT NOT NULL,
    PRIMARY KEY (subject, source)) WITHOUT ROWID`,
    queueTable("queue"),
  ],
  [
    // `last_done` stays, unused: dropping a column would write every row again.
    "DROP INDEX named",
    "CREATE INDEX named ON events (name)",

    "CREATE TABLE last_notices (source TEXT PRIMARY KEY, notice TEXT NOT NULL) WITHOUT ROWID",
    "INSERT INTO last_notices SELECT id, notice FROM sources WHERE notice IS NOT NULL",
    "CREATE TABLE sessions (seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, active_at INTEGER NOT NULL)",
    "INSERT INTO sessions (id, active_at) SELECT substr(id, 9), active_at FROM sources WHERE id GLOB 'session:*'",
    "DROP TABLE sources",
    "CREATE INDEX active ON sessions (active_at)",

    queueTable("alerts"),
    "INSERT INTO alerts SELECT substr(lane, 7), place, tries, item FROM queue WHERE lane GLOB 'alert:*'",
    "DELETE FROM queue WHERE lane GLOB 'alert:*'",

    "ALTER TABLE events ADD COLUMN key TEXT",
    "CREATE INDEX keyed ON events (key) WHERE key IS NOT NULL",
    "CREATE INDEX endings ON events (data ->> 'messageId') WHERE name GLOB 'message:*'",
    "ALTER TABLE events ADD COLUMN is_past INTEGER",
    "ALTER TABLE events ADD COLUMN arrived_at TEXT",
    "ALTER TABLE events ADD COLUMN words TEXT",
    "ALTER TABLE events ADD COLUMN text TEXT",
    `CREATE TABLE posts (channel TEXT, chat TEXT, anchor TEXT, session TEXT NOT NULL, agent TEXT, at INTEGER NOT NULL,
      PRIMARY KEY (channel, chat, anchor)) WITHOUT ROWID`,
    "CREATE INDEX posted ON posts (at)",
    `UPDATE events SET is_past = 1 WHERE name IN ('message:dead', 'message:skipped') AND seq NOT IN (SELECT max(seq) FROM events
    WHERE name GLOB 'message:*' GROUP BY data ->> 'messageId', data ->> 'sessionId')`,
    "CREATE INDEX dead ON events (name) WHERE name = 'message:dead' AND is_past IS NULL",
    "ALTER TABLE troubled ADD COLUMN waiting INTEGER",
    `CREATE TABLE usage (day TEXT, "trigger" TEXT, agent TEXT, turns INTEGER, unpricedTurns INTEGER, tokens INTEGER,
    inputTokens INTEGER, outputTokens INTEGER, costUsd REAL, PRIMARY KEY (day, "trigger", agent)) WITHOUT ROWID`,
    `CREATE TABLE holdings (holding TEXT NOT NULL, session TEXT NOT NULL, unfinished INTEGER NOT NULL, newest TEXT NOT NULL,
    PRIMARY KEY (holding, session)) WITHOUT ROWID`,
    `INSERT OR IGNORE INTO holdings SELECT substr(name, 9), data ->> 'sessionId', 0, '[]' FROM events
    WHERE name IN ('message:dead', 'message:skipped') AND is_past IS NULL`,
    "INSERT OR IGNORE INTO holdings SELECT 'unfinished', substr(source, 9), 1, '[]' FROM troubled WHERE source GLOB 'session:*'",
  ],
  [
    // `source`, `is_past`, `arrived_at`, `words` and `text` stay in the events, unused, for the same reason.
    (store) => addRecentEvents(store, timezone),
    "DROP INDEX endings",
    "DROP INDEX dead",
    "DROP TABLE holdings",
    "DELETE FROM meta WHERE key IN ('rolledUp', 'wokenThrough', 'visitedThrough', 'pauseRetry')",

    `CREATE TABLE messages (place INTEGER PRIMARY KEY, id TEXT NOT NULL, session TEXT NOT NULL, status TEXT NOT NULL,
    "trigger" TEXT NOT NULL, arrived_at TEXT NOT NULL, ended_at INTEGER, words TEXT NOT NULL, entry TEXT NOT NULL,
    UNIQUE (id, session))`,
    "CREATE INDEX by_status ON messages (status, arrived_at)",
    `CREATE TABLE briefed (id TEXT NOT NULL, session TEXT NOT NULL, job TEXT NOT NULL, run TEXT NOT NULL,
    PRIMARY KEY (id, session, job)) WITHOUT ROWID`,
    "CREATE TRIGGER forget AFTER DELETE ON messages BEGIN DELETE FROM briefed WHERE (id, session) = (old.id, old.session); END",
    upgradeAllCovered,
    // Each session then reports the messages that it has.
    (store) => store.first("SELECT 1 FROM sessions") && startFanOut(store, "backfill"),
  ],
];
