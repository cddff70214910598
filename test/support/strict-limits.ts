// Runs inside the Worker under test, and holds it to the limits of Cloudflare's Free plan, which local hosts ignore.
import { AsyncLocalStorage } from "node:async_hooks";
import type { ObjectHost, Sql, SqlValue } from "../../src/platform/types.ts";

const LIMITS = { "outside requests": 50, "calls to objects and KV": 1000 };
const MAX_DEPTH = 16;
const MAX_ROW_BYTES = 2_000_000;
const MAX_OBJECT_BYTES = 1e9;
const MAX_PARAMETERS = 100;
/** Starts a query of the harness's own, which is not billed. */
export const UNBILLED = "SELECT /* unbilled */";

const MAX_SILENCE = 125_000;

type Limited = keyof typeof LIMITS;

interface Invocation {
  name: string;
  object?: ObjectRecord;
  depth: number;
  spent: Partial<Record<Limited, number>>;
  isOver?: boolean;
}

/** An object's newest invocation, and its alarm while that runs. */
type ObjectRecord = Partial<Record<"newest" | "alarm", Invocation>>;

export interface InvokeOptions {
  object?: ObjectRecord;
  depth?: number;
  isAlarm?: boolean;
}

/** An outside request as it ends on Cloudflare, where a failure comes back as a status. It follows the test's clock. */
async function throughEdge(send: typeof fetch, input: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const began = Date.now();
  const failure = (status: number) => new Response(`error code: ${status}`, { status });
  let timer: NodeJS.Timeout | undefined;
  const silence = new Promise<Response>((resolve) => {
    timer = setInterval(() => Date.now() - began >= MAX_SILENCE && resolve(failure(524)), 20);
  });
  // Local hosts do not say why a request failed, so the scheme decides.
  const answer = send(input, init).catch(() => {
    init?.signal?.throwIfAborted();
    return failure(String((input as Request).url ?? input).startsWith("https:") ? 525 : 520);
  });
  return Promise.race([answer, silence]).finally(() => clearInterval(timer));
}

const bytesOf = (sql: Sql, query: string): number => sql.exec<{ bytes: number }>(query)[0]?.bytes ?? 0;

/** A UTF-16 unit takes at most three bytes. */
const mostBytesOf = (value: SqlValue): number => (typeof value === "string" ? value.length * 3 : 8);

const current = new AsyncLocalStorage<Invocation>();

/** Each breach goes into `breaches`, which fails the test, and is thrown as it would be on Cloudflare. */
export function strictLimits(breaches: string[], hasEdge: () => boolean) {
  function breach(what: string): never {
    const text = `${current.getStore()?.name}: ${what}`;
    if (!breaches.includes(text)) breaches.push(text);
    throw new Error(text);
  }

  function spend(kind: Limited) {
    const own = current.getStore();
    if (!own) return;
    // Work that outlives its invocation is taken over by the object's next one.
    const invocation = (own.isOver && (own.object?.alarm ?? own.object?.newest)) || own;
    invocation.spent[kind] = (invocation.spent[kind] ?? 0) + 1;
    if (invocation.spent[kind] > LIMITS[kind]) breach(`over ${LIMITS[kind]} ${kind} in one invocation`);
  }

  const send = globalThis.fetch;
  globalThis.fetch = async (...args: [RequestInfo | URL, RequestInit?]) => {
    spend("outside requests");
    return hasEdge() ? throughEdge(send, ...args) : send(...args);
  };

  return {
    /** Runs a request, tick, alarm or call. `object` is a record of the harness's, one for each object. */
    async invoke<Result>(
      name: string,
      work: () => Result,
      { object, depth = 0, isAlarm = false }: InvokeOptions = {},
    ): Promise<Awaited<Result>> {
      const invocation: Invocation = { name, object, depth, spent: {} };
      if (object) Object.assign(object, { newest: invocation }, isAlarm && { alarm: invocation });
      try {
        return await current.run(invocation, work);
      } finally {
        invocation.isOver = true;
        if (object?.alarm === invocation) object.alarm = undefined;
      }
    },

    countInnerCall: () => spend("calls to objects and KV"),

    /** The depth of a call that is made now. An object's calls belong to its newest incoming request. */
    nextDepth() {
      const own = current.getStore();
      const depth = ((own?.object?.newest ?? own)?.depth ?? 0) + 1;
      // Deno has no such limit, and Rouse does not count there.
      if (depth > MAX_DEPTH && !("Deno" in globalThis)) breach(`a chain of calls deeper than ${MAX_DEPTH}`);
      return depth;
    },

    /** An object's size, as if it had only `room` bytes: its few real ones stand for the whole gigabyte. */
    sizeOf(host: ObjectHost, room?: number): number {
      const pages = "(SELECT * FROM pragma_page_count) - (SELECT * FROM pragma_freelist_count)";
      const query = `${UNBILLED} (${pages}) * (SELECT * FROM pragma_page_size) AS bytes`;
      const bytes = host.storedBytes?.() ?? (room ? bytesOf(host.sql, query) : 0);
      return room ? (bytes / room) * MAX_OBJECT_BYTES : bytes;
    },

    checked(sql: Sql, size: () => number): Sql["exec"] {
      // Measuring reads the whole table, so it waits until enough has been written to make a row too wide.
      const atMost = new Map<string, number>();
      const widestRow = (table: string) => {
        const columns = sql.exec<{ name: string }>(`${UNBILLED} name FROM pragma_table_info('${table}')`);
        const size = columns.map(({ name }) => `coalesce(octet_length("${name}"), 0)`).join(" + ");
        return bytesOf(sql, `${UNBILLED} max(${size}) AS bytes FROM ${table}`);
      };
      return <Row>(query: string, ...values: SqlValue[]) => {
        if (values.length > MAX_PARAMETERS) breach(`a query with over ${MAX_PARAMETERS} parameters`);
        const rows = sql.exec<Row>(query, ...values);
        const [, table] = /^\s*(?:(?:INSERT|REPLACE)[A-Z ]* INTO|UPDATE) (\w+)/.exec(query) ?? [];
        if (!table) return rows;
        if (size() > MAX_OBJECT_BYTES) breach("database or disk is full: SQLITE_FULL");
        const bound = values.reduce<number>((sum, value) => sum + mostBytesOf(value), atMost.get(table) ?? Infinity);
        const widest = bound > MAX_ROW_BYTES ? widestRow(table) : bound;
        atMost.set(table, widest);
        if (widest > MAX_ROW_BYTES) breach(`a row of over 2 MB in ${table}`);
        return rows;
      };
    },
  };
}
