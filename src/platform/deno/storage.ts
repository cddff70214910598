import { rmSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync, type StatementSync } from "node:sqlite";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { Sql, SqlValue } from "../types.ts";

const MAX_OPEN_FILES = 64;
const MAX_STATEMENTS = 200;
/** After a commit that this many callers waited for, more are likely to be on their way. */
const MANY_CALLERS = 5;

/** Commits ahead of the other files, so that no stored work is ever without its alarm. */
export const ALARMS_FILE = "alarms";

interface Connection {
  database: DatabaseSync;
  statements: Map<string, StatementSync>;
}

/** One SQLite file per object. Writes in the same turn of the event loop share one commit. */
export class Storage {
  readonly #dir: string;
  /** Least recently used first. */
  readonly #open = new Map<string, Connection>();
  readonly #uncommitted = new Set<string>();
  #nextCommit?: Promise<void>;
  /** The callers of the next commit, or else of the last. */
  #callers = 0;

  constructor(dir: string) {
    this.#dir = dir;
  }

  /** Settles when all that was written so far is on disk. */
  durable(): Promise<void> | undefined {
    if (this.#nextCommit) this.#callers++;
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

  erase(file: string): void {
    this.#close(file);
    for (const suffix of ["", "-wal", "-shm"]) rmSync(this.#pathOf(file) + suffix, { force: true });
  }

  #pathOf(file: string): string {
    return join(this.#dir, `${file}.sqlite`);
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
      connection = { database: new DatabaseSync(this.#pathOf(file)), statements: new Map() };
      connection.database.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL");
    }
    this.#open.delete(file);
    this.#open.set(file, connection);
    return connection;
  }

  /** Closes the least recently used file. It cannot be inside a transaction, since those are synchronous. */
  #makeRoom(): void {
    const [oldest] = this.#open.keys();
    if (oldest && this.#open.size >= MAX_OPEN_FILES) this.#close(oldest);
  }

  #close(file: string): void {
    if (this.#uncommitted.has(file)) this.#commit([file]);
    this.#open.get(file)?.database.close();
    this.#open.delete(file);
  }

  #begin(file: string): void {
    if (this.#uncommitted.has(file)) return;
    this.#run(file, "BEGIN");
    this.#uncommitted.add(file);
    this.#nextCommit ??= this.#commitSoon();
  }

  async #commitSoon(): Promise<void> {
    const isBusy = this.#callers >= MANY_CALLERS;
    this.#callers = 0;
    // A group commit: under load, a short wait lets more requests share one sync to disk.
    if (isBusy) await sleep(1);
    await nextTurn();
    this.#commit(this.#uncommitted);
    this.#nextCommit = undefined;
  }

  #commit(files: Iterable<string>): void {
    try {
      for (const file of [ALARMS_FILE, ...files]) {
        if (this.#uncommitted.delete(file)) this.#open.get(file)?.database.exec("COMMIT");
      }
    } catch (error) {
      // Exit: the objects remember writes that the disk lacks, and no caller has seen them yet.
      console.error(`rouse: cannot write to ${this.#dir}: ${error}`);
      process.exit(1);
    }
  }
}
