import type { Config } from "../config/load.ts";
import { RouseError } from "../lib/errors.ts";
import type { Store } from "../platform/store.ts";
import type { SqlValue } from "../platform/types.ts";
import type { BackupRecord, DumpPage } from "../types/backup.ts";
import type { AlarmLoop } from "./alarm-loop.ts";
import { Queue } from "./queue.ts";

export type Row = Record<string, SqlValue>;

/** One type of record in an object's store. */
export interface Part<Data = never> {
  /** The first record after this key. Records are read one at a time, since one can be megabytes. */
  next(after?: SqlValue[]): { key: SqlValue[]; data: object } | undefined;
  /** True if it changed anything. */
  take(data: Data): boolean;
}

const PAGE_CHARACTERS = 500_000;
const PAGE_RECORDS = 500;

/** Exports a store as pages of records, and imports them. */
export class Backup {
  constructor(
    private readonly config: Config,
    private readonly store: Store,
    private readonly parts: Record<string, Part>,
  ) {}

  dump(cursor?: string): DumpPage {
    const types = Object.keys(this.parts);
    let [place, after]: [number, SqlValue[]?] = cursor ? JSON.parse(cursor) : [0];
    const records: string[] = [];
    for (let size = 0; place < types.length && size < PAGE_CHARACTERS && records.length < PAGE_RECORDS; ) {
      const type = types[place] ?? "";
      const found = this.parts[type]?.next(after ?? undefined);
      after = found?.key;
      if (found) {
        const record = JSON.stringify({ type, data: this.config.mask(found.data) });
        records.push(record);
        size += record.length;
      } else place++;
    }
    return { records: `[${records}]`, nextCursor: place < types.length ? JSON.stringify([place, after]) : null };
  }

  /** Imports the records, then has `loop` schedule any new work. */
  async restore(json: string, loop?: AlarmLoop): Promise<number> {
    const records: BackupRecord[] = JSON.parse(json);
    const take = ({ type, data }: BackupRecord): boolean => {
      if (!Object.hasOwn(this.parts, type))
        throw new RouseError("unknown_record", `this Rouse knows no record of the type "${type}"`, {
          status: 400,
          fix: "upgrade it",
        });
      return this.parts[type]?.take(data as never) ?? false;
    };
    const changed = this.store.transaction(() => records.filter(take).length);
    await loop?.recover();
    return changed;
  }
}

export function rowAfter(
  store: Store,
  table: string,
  order: string[],
  after?: SqlValue[],
): { key: SqlValue[]; data: Row } | undefined {
  const columns = order.map((name) => `"${name}"`);
  const condition = after ? `(${columns}) > (${order.map(() => "?")})` : "1";
  const data = store.first<Row>(
    `SELECT * FROM ${table} WHERE ${condition} ORDER BY ${columns} LIMIT 1`,
    ...(after ?? []),
  );
  return data && { key: order.map((column) => data[column] ?? null), data };
}

/** The names come from a file, so they are quoted. */
const columnsOf = (row: Row): string[] => Object.keys(row).map((name) => `"${name.replaceAll('"', '""')}"`);

export function insertRow(store: Store, table: string, row: Row): void {
  const columns = columnsOf(row);
  store.run(`INSERT INTO ${table} (${columns}) VALUES (${columns.map(() => "?")})`, ...Object.values(row));
}

interface TableRules {
  /** Its primary key. */
  order: string[];
  /** The columns that identify a row whose primary key is only a position. Such rows are appended. */
  identity?: string[];
  /** Whether the imported row replaces an existing one. By default it does not. */
  isNewer?(given: Row, known: Row): boolean;
}

export function tablePart(store: Store, table: string, { order, identity, isNewer }: TableRules): Part<Row> {
  const names = identity ?? order;
  const condition = names.map((name) => `"${name}" = ?`).join(" AND ");
  return {
    next: (after) => rowAfter(store, table, order, after),
    take(given) {
      const row = Object.fromEntries(Object.entries(given).filter(([name]) => !identity || !order.includes(name)));
      const values = names.map((name) => row[name] ?? null);
      const known = store.first<Row>(`SELECT * FROM ${table} WHERE ${condition}`, ...values);
      if (!known) {
        insertRow(store, table, row);
        return true;
      }
      if (Object.keys(row).every((name) => row[name] === known[name]) || !isNewer?.(row, known)) return false;
      const changes = columnsOf(row).map((column) => `${column} = ?`);
      store.run(`UPDATE ${table} SET ${changes} WHERE ${condition}`, ...Object.values(row), ...values);
      return true;
    },
  };
}

/** Stored calls that are safe to repeat. One that still waits is not added twice. */
export const queuePart = (store: Store, table: string): Part<{ lane: string; item: string }> => ({
  next(after) {
    const found = rowAfter(store, table, ["lane", "place"], after);
    return found && { key: found.key, data: { lane: found.data.lane, item: found.data.item } };
  },
  take({ lane, item }) {
    if (store.first(`SELECT 1 FROM ${table} WHERE lane = ? AND item = ?`, lane, item)) return false;
    new Queue(store, table).push(lane, JSON.parse(item));
    return true;
  },
});

interface ValueRules<Value> {
  /** The part of a value that is exported. */
  shown?(value: Value): unknown;
  /** Merges the imported value with the existing one. By default the imported value wins. */
  merged?(given: never, known: Value | undefined): Value | undefined;
}

/** The named values whose keys match one of these patterns, in which `*` is a wildcard. */
export function valuesPart<Value>(
  store: Store,
  patterns: string[],
  { shown, merged }: ValueRules<Value> = {},
): Part<{ key: string; value: never }> {
  const matching = patterns.map(() => "key GLOB ?").join(" OR ");
  return {
    next([after = ""] = []) {
      const query = `SELECT key FROM meta WHERE key > ? AND (${matching}) ORDER BY key LIMIT 1`;
      const { key } = store.first<{ key: string }>(query, after, ...patterns) ?? {};
      if (key === undefined) return undefined;
      const value = store.get(key) as Value;
      return { key: [key], data: { key, value: shown ? shown(value) : value } };
    },
    take({ key, value }) {
      const known = store.get<Value>(key);
      const next = merged ? merged(value, known) : value;
      store.set(key, next);
      return JSON.stringify(next) !== JSON.stringify(known);
    },
  };
}

/** Merges nested counts by taking the greater of each pair. Adding would count a repeated import twice. */
export function greaterCounts<Value>(given: Value, known: Value | undefined): Value {
  if (typeof given === "number" && typeof known === "number") return Math.max(given, known) as Value;
  if (!given || !known || typeof given !== "object") return known ?? given;
  const mine = new Map(Object.entries(known));
  for (const [key, value] of Object.entries(given)) mine.set(key, greaterCounts(value, mine.get(key)));
  return Object.fromEntries(mine) as Value;
}
