import { join } from "node:path";
import { DatabaseSync, type StatementSync } from "node:sqlite";
import type { Sql, SqlValue } from "../types.ts";

const MAX_OPEN_FILES = 64;
const MAX_STATEMENTS = 200;

/** Commits ahead of the other files, so that no stored work is ever without its alarm. */
export const ALARMS_FILE = "alarms";

interface Connection {
  database: DatabaseSync;
  statements: Map<string, StatementSync>;
}

/** A SQLite file per object. The writes of one turn of the event loop share a commit, and so the wait for the disk. */
export class Storage {
  readonly #dir: string;
  /** Least recently used first. */
  readonly #open = new Map<string, Connection>();
  readonly #uncommitted = new Set<string>();
  #nextCommit?: Promise<void>;

  constructor(dir: string) {
    this.#dir = dir;
  }

  /** Settles when all that was written so far is on disk. */
  durable(): Promise<void> | undefined {
    return this.#nextCommit;
  }

  sql(file: string): Sql {
    return {
      exec: <Row>(query: string, ...values: SqlValue[]) => {
        if (!/^\s*SELECT\b/i.test(query)) this.#begin(file);
        return this.#run(file, query, values) as Row[];
      },
      transaction: (work) => {
        this.#begin(file);
        this.#run(file, "SAVEPOINT work");
        try {
          return work();
        } catch (error) {
          this.#run(file, "ROLLBACK TO work");
          throw error;
        } finally {
          this.#run(file, "RELEASE work");
        }
      },
    };
  }

  #run(file: string, query: string, values: SqlValue[] = []): unknown[] {
    const { database, statements } = this.#connect(file);
    if (statements.size > MAX_STATEMENTS) statements.clear();
    const statement = statements.get(query) ?? database.prepare(query);
    statements.set(query, statement);
    return statement.all(...values);
  }

  #connect(file: string): Connection {
    let connection = this.#open.get(file);
    if (!connection) {
      this.#makeRoom();
      connection = { database: new DatabaseSync(join(this.#dir, `${file}.sqlite`)), statements: new Map() };
      connection.database.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL");
    }
    this.#open.delete(file);
    this.#open.set(file, connection);
    return connection;
  }

  #makeRoom(): void {
    for (const [file, { database }] of this.#open) {
      if (this.#open.size < MAX_OPEN_FILES) return;
      if (this.#uncommitted.has(file)) continue;
      database.close();
      this.#open.delete(file);
    }
  }

  #begin(file: string): void {
    if (this.#uncommitted.has(file)) return;
    this.#run(file, "BEGIN");
    this.#uncommitted.add(file);
    this.#nextCommit ??= new Promise((resolve) => setImmediate(resolve)).then(() => this.#commit());
  }

  #commit(): void {
    try {
      if (this.#uncommitted.delete(ALARMS_FILE)) this.#run(ALARMS_FILE, "COMMIT");
      for (const file of this.#uncommitted) this.#run(file, "COMMIT");
    } catch (error) {
      // The objects remember writes that the disk does not have, and nobody has been told of them yet.
      console.error(`rouse: cannot write to ${this.#dir}: ${error}`);
      process.exit(1);
    }
    this.#uncommitted.clear();
    this.#nextCommit = undefined;
  }
}
