import { RouseError } from "../lib/errors.ts";
import type { Sql, SqlValue } from "./types.ts";

/** Each step is a statement, or code for what SQL cannot say. A released migration never changes: append another. */
export type Migration = (string | ((store: Store) => void))[];

/** An object's database: versioned tables, and named JSON values beside them. */
export class Store {
  readonly #sql: Sql;

  constructor(sql: Sql, migrations: Migration[]) {
    this.#sql = sql;
    sql.exec("CREATE TABLE IF NOT EXISTS meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID");
    const version = this.get<number>("schemaVersion") ?? 0;
    if (version > migrations.length) {
      throw new RouseError("newer_store", `this data was written by a newer Rouse (schema ${version}); upgrade Rouse`);
    }
    if (version === migrations.length) return;
    this.transaction(() => {
      for (const step of migrations.slice(version).flat()) {
        if (typeof step === "string") sql.exec(step);
        else step(this);
      }
      this.set("schemaVersion", migrations.length);
    });
  }

  all<Row = never>(query: string, ...values: SqlValue[]): Row[] {
    return this.#sql.exec<Row>(query, ...values);
  }

  first<Row>(query: string, ...values: SqlValue[]): Row | undefined {
    return this.all<Row>(query, ...values)[0];
  }

  run(query: string, ...values: SqlValue[]): void {
    this.#sql.exec(query, ...values);
  }

  transaction<Result>(work: () => Result): Result {
    return this.#sql.transaction(work);
  }

  get<Value>(key: string): Value | undefined {
    const row = this.first<{ value: string }>("SELECT value FROM meta WHERE key = ?", key);
    return row && JSON.parse(row.value);
  }

  /** Writes only a change, since each written row is billed. `undefined` removes the value. */
  set(key: string, value: unknown): void {
    if (value === undefined) this.run("DELETE FROM meta WHERE key = ?", key);
    else {
      this.run(
        "INSERT INTO meta VALUES (?, ?) ON CONFLICT DO UPDATE SET value = excluded.value WHERE value != excluded.value",
        key,
        JSON.stringify(value),
      );
    }
  }
}

/** Whether a database holds nothing but the empty tables that a `Store` makes. */
export function isBlank(sql: Sql): boolean {
  const tables = sql.exec<{ name: string }>("SELECT name FROM sqlite_master WHERE type = 'table'");
  const hasRows = (table: string): boolean =>
    sql.exec(`SELECT 1 FROM "${table}" ${table === "meta" ? "WHERE key != 'schemaVersion'" : ""} LIMIT 1`).length > 0;
  return !tables.some(({ name }) => !/^(_cf_|sqlite_)/.test(name) && hasRows(name));
}
