import type { Config } from "../../config/load.ts";
import { queueTable } from "../../durable/queue.ts";
import { REPORTER_V1, REPORTER_V2 } from "../../events/reporter.ts";
import type { Migration } from "../../platform/store.ts";
import { upgradeMessages, upgradeNotices } from "./upgrade.ts";

export const sessionMigrations = ({ timezone }: Config): Migration[] => [
  [
    // The large columns come last, so that reading the small ones stays on the row's first page.
    `CREATE TABLE messages (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, status TEXT NOT NULL, lane TEXT, held_until INTEGER NOT NULL,
    ended_at INTEGER, progress TEXT NOT NULL, arrival TEXT NOT NULL, raw TEXT NOT NULL)`,
    // Each index that a row enters is billed as a write, so these are partial.
    "CREATE INDEX waiting ON messages (lane) WHERE lane IS NOT NULL",
    "CREATE INDEX unusual ON messages (status) WHERE status IN ('silent', 'skipped', 'dead')",
    queueTable("queue"),
    ...REPORTER_V1,
  ],
  [
    "ALTER TABLE messages RENAME COLUMN arrival TO envelope",
    "DROP INDEX unusual",
    "CREATE INDEX by_status ON messages (status) WHERE status IN ('asking', 'replying', 'silent', 'skipped', 'dead')",
    "DELETE FROM meta WHERE key = 'earliestReply'",
    "CREATE TABLE overflow (id TEXT NOT NULL, start INTEGER NOT NULL, json TEXT NOT NULL, PRIMARY KEY (id, start))",
    `CREATE TABLE steps (id TEXT NOT NULL, place INTEGER NOT NULL, piece INTEGER NOT NULL, json TEXT NOT NULL,
    PRIMARY KEY (id, place, piece)) WITHOUT ROWID`,
    `CREATE TRIGGER forget AFTER DELETE ON messages
    BEGIN DELETE FROM overflow WHERE id = old.id; DELETE FROM steps WHERE id = old.id; END`,
    queueTable("errands"),
    ...REPORTER_V2,
  ],
  [
    (store) => upgradeMessages(store, timezone),
    (store) => upgradeNotices(store, timezone),
    "DELETE FROM meta WHERE key = 'briefingRetry'",
    "UPDATE meta SET key = 'registered' WHERE key = 'followed'",
    "CREATE TABLE unreported (seq INTEGER PRIMARY KEY)",
    // These are reported at once. The rest is history, which the bus takes as its quota allows.
    "INSERT INTO unreported SELECT seq FROM messages WHERE ended_at IS NULL OR status = 'dead'",
    "INSERT INTO meta SELECT 'backfill', json_object('before', seq + 1, 'due', 0) FROM messages ORDER BY seq DESC LIMIT 1",
  ],
  [queueTable("chat_notices")],
];
