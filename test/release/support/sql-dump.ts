// A state folder as text: for each database, a line that names its file, then the SQL that makes it.
import { mkdirSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import sqlite from "node-sqlite3-wasm";

const HEADING = "-- file: ";

/** Where each host keeps alarms, and how many of its units make a millisecond. */
const ALARMS = [
  { table: "alarms", column: "time", perMs: 1n, rows: "true" },
  { table: "_cf_ALARM", column: "scheduled_time", perMs: 1_000_000n, rows: "true" },
  { table: "_cf_METADATA", column: "value", perMs: 1_000_000n, rows: "key = 1 AND value IS NOT NULL" },
];

function withDatabase(file, work) {
  const db = new sqlite.Database(file);
  try {
    // This build of SQLite reads a write-ahead log only when it has the file to itself.
    db.exec("PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = OFF");
    return work(db);
  } finally {
    db.close();
  }
}

function statementsOf(db) {
  const insertsOf = (table) => {
    const values = db.all("SELECT name FROM pragma_table_info(?)", table).map(({ name }) => `quote("${name}")`);
    const rows = db.all(`SELECT ${values.join(" || ', ' || ")} AS row FROM "${table}" NOT INDEXED`);
    return rows.map(({ row }) => `INSERT INTO ${table} VALUES (${row});`);
  };
  return db
    .all("SELECT type, name, sql FROM sqlite_schema WHERE sql IS NOT NULL ORDER BY rowid")
    .flatMap(({ type, name, sql }) => [`${sql};`, ...(type === "table" ? insertsOf(name) : [])]);
}

/** KV is left out: it is a cache, and without it the sessions themselves must know a repeat. */
export function dump(stateDir) {
  return readdirSync(stateDir, { recursive: true })
    .filter((file) => file.endsWith(".sqlite") && !file.startsWith(join("workerd", "kv")))
    .sort()
    .map((file) => `${HEADING}${file}\n${withDatabase(join(stateDir, file), statementsOf).join("\n")}\n`)
    .join("\n");
}

/** Hosts ring alarms by the real clock, which has moved on since the dump, so each is moved to `alarmsAt`. */
export function restore(text, stateDir, alarmsAt) {
  for (const section of text.split(new RegExp(`^${HEADING}`, "m")).slice(1)) {
    const [name, ...lines] = section.split("\n");
    const file = join(stateDir, name);
    mkdirSync(dirname(file), { recursive: true });
    withDatabase(file, (db) => {
      db.exec(`BEGIN; ${lines.join("\n")} COMMIT`);
      for (const { table, column, perMs, rows } of ALARMS) {
        if (!db.get("SELECT 1 FROM sqlite_schema WHERE name = ?", table)) continue;
        db.exec(`UPDATE ${table} SET ${column} = ${BigInt(alarmsAt) * perMs} WHERE ${rows}`);
      }
    });
  }
}
