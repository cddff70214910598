import { queueTable } from "../../durable/queue.ts";
import { REPORTER_V1 } from "../../events/reporter.ts";

export const ARRIVAL_MIGRATIONS = [
  [
    ...REPORTER_V1,
    // An index would cost a written row for every arrival. The long columns come last, so a scan does not load them.
    `CREATE TABLE arrivals (
      seq INTEGER PRIMARY KEY, key TEXT NOT NULL, trigger TEXT NOT NULL, at INTEGER NOT NULL, outcome TEXT NOT NULL,
      count INTEGER, bytes INTEGER NOT NULL, event TEXT NOT NULL, reason TEXT, routing TEXT, context TEXT, payload TEXT
    )`,
  ],
  [
    `CREATE TABLE counters (
      seq INTEGER PRIMARY KEY, key TEXT NOT NULL, trigger TEXT NOT NULL, at INTEGER NOT NULL, outcome TEXT NOT NULL,
      reason TEXT, kept INTEGER NOT NULL, count INTEGER NOT NULL, bytes INTEGER NOT NULL
    )`,
    "CREATE INDEX counters_by_trigger ON counters (trigger)",
    `INSERT INTO counters SELECT seq, key, trigger, at, outcome, reason, 0, count, 0 FROM arrivals
     WHERE count IS NOT NULL`,
    // `arrivals.count` is null from here on. Dropping the column would write every row again.
    "DELETE FROM arrivals WHERE count IS NOT NULL",
    `INSERT INTO counters SELECT min(seq), '', trigger, max(at), outcome, reason, 1, count(*), sum(bytes) FROM arrivals
     GROUP BY trigger, at / 3600000, outcome, reason`,
    // The value `signs` becomes one value per trigger.
    `INSERT INTO meta SELECT 'health:' || signs.key, json_patch(signs.value, json_object(
       'secret', CASE WHEN signs.value -> '$.secret.mismatch' IS NULL THEN signs.value -> '$.secret'
         ELSE json_object('mismatch', NULL, 'refusal', json_object(
           'proof', 'mismatch', 'reason', signs.value ->> '$.secret.mismatch')) END,
       'expected', CASE WHEN signs.value -> '$.expected' IS NOT NULL THEN json_object('lastAt', (
         SELECT max(at) FROM counters
         WHERE trigger = signs.key AND outcome = 'accepted' AND at >= signs.value ->> '$.expected.since')) END))
     FROM json_each((SELECT value FROM meta WHERE key = 'signs')) AS signs`,
    "DELETE FROM meta WHERE key IN ('signs', 'used', 'settled') OR key GLOB 'count:*'",
  ],
  ["ALTER TABLE arrivals ADD COLUMN title TEXT"],
  [queueTable("order_calls")],
];
