import type { Database, Statement } from "node-sqlite3-wasm";
import type { Sql, SqlValue } from "../../src/platform/types.ts";

/** A host's `sql` on a node-sqlite3-wasm database. */
export function sqlOn(db: Database): { sql: Sql; close(): void } {
  const statements = new Map<string, Statement>();
  const exec = <Row>(query: string, ...values: SqlValue[]) => {
    const statement = statements.get(query) ?? db.prepare(query);
    statements.set(query, statement);
    return statement.all(values) as Row[];
  };
  const transaction: Sql["transaction"] = (work) => {
    exec("SAVEPOINT work");
    try {
      return work();
    } catch (error) {
      exec("ROLLBACK TO work");
      throw error;
    } finally {
      exec("RELEASE work");
    }
  };
  const close = () => {
    for (const statement of statements.values()) statement.finalize();
    db.close();
  };
  return { sql: { exec, transaction }, close };
}
