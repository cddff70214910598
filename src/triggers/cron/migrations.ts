import type { Config } from "../../config/load.ts";
import type { Row } from "../../durable/backup.ts";
import { queueTable } from "../../durable/queue.ts";
import { REPORTER_V1, REPORTER_V2 } from "../../events/reporter.ts";
import type { Migration } from "../../platform/store.ts";
import { type QueueRow, upgradeJob, upgradeRevision } from "./upgrade.ts";

export const schedulerMigrations = (config: Config): Migration[] => [
  [
    // `spec` is null for a job in the file, and `due` is `next_run` or, after a refusal, the time to try it again.
    `CREATE TABLE jobs (id TEXT PRIMARY KEY, spec TEXT, by_agent INTEGER NOT NULL, timing TEXT NOT NULL,
    file_enabled INTEGER, enabled INTEGER NOT NULL, next_run INTEGER, due INTEGER, failures INTEGER NOT NULL DEFAULT 0,
    last_message TEXT) WITHOUT ROWID`,
    "CREATE INDEX jobs_due ON jobs (due) WHERE due IS NOT NULL",
    "CREATE INDEX jobs_by_agent ON jobs (by_agent) WHERE by_agent = 1",
    ...REPORTER_V1,
  ],
  [
    "ALTER TABLE jobs ADD COLUMN last_session TEXT",
    "ALTER TABLE jobs ADD COLUMN added_at INTEGER",
    "ALTER TABLE jobs ADD COLUMN has_run INTEGER",
    "UPDATE jobs SET has_run = 1 WHERE timing GLOB '|*' AND last_message IS NOT NULL",
    // A one-time job has no schedule before the bar, and its run is never replaced or withdrawn.
    "UPDATE jobs SET last_message = NULL WHERE timing GLOB '|*'",
    queueTable("revisions"),
    ...REPORTER_V2,
  ],
  [
    "ALTER TABLE revisions RENAME TO errands",
    (store) => {
      for (const row of store.all<QueueRow & { place: number }>("SELECT * FROM errands")) {
        const { lane, item } = upgradeRevision(row);
        store.run(
          "UPDATE errands SET lane = ?, item = ? WHERE lane = ? AND place = ?",
          lane,
          item,
          row.lane,
          row.place,
        );
      }
      for (const row of store.all<Row>("SELECT * FROM jobs")) {
        const { id = null, spec = null, last_session = null } = upgradeJob(row, config);
        store.run("UPDATE jobs SET spec = ?, last_session = ? WHERE id = ?", spec, last_session, id);
      }
    },
  ],
];
