/** A host's `sql` on a node-sqlite3-wasm database. */
export function sqlOn(db) {
  const statements = new Map();
  const exec = (query, ...values) => {
    if (!statements.has(query)) statements.set(query, db.prepare(query));
    return statements.get(query).all(values);
  };
  const transaction = (work) => {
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
