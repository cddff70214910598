// Runs inside the Worker under test: it moves the clock, injects faults, counts what Cloudflare would bill, and
// enforces its limits.
import type { DurableObjectState, SqlStorage } from "@cloudflare/workers-types";
import { host as realHost } from "#host";
import { forEachClass, type ObjectClass } from "../../src/platform/classes.ts";
import type { Core, Hosted, KeyValueStore, ObjectHost, Platform, Sql } from "../../src/platform/types.ts";
import type { Busy, Counts, Faults, TestState, Usage } from "./controls.ts";
import { type InvokeOptions, strictLimits, UNBILLED } from "./strict-limits.ts";

declare const TEST_STATE: TestState;

const state = TEST_STATE;
const counts = forEachClass((): Counts => ({ requests: 0, alarms: 0, rowsRead: 0, rowsWritten: 0, awakeMs: 0 }));
const kvCounts = { kvReads: 0, kvWrites: 0 };
const running = new Set<string>();
const limits = strictLimits(state.breaches, () => Boolean(state.faults.edge));

const realNow = Date.now;
Date.now = () => realNow() + state.offset;
globalThis.Date = new Proxy(Date, {
  construct: (target, args, newTarget) => Reflect.construct(target, args.length ? args : [Date.now()], newTarget),
});

function instrumentPlatform(platform: Platform): Platform {
  const useKv = (counter: keyof typeof kvCounts) => {
    kvCounts[counter]++;
    limits.countInnerCall();
    if (state.faults.kv === "throwing") throw new Error("KV failed: 429 Too Many Requests");
  };
  const count = (kind: ObjectClass) => {
    counts[kind].requests++;
    limits.countInnerCall();
  };
  async function call(kind: ObjectClass, name: string, method: string, args: unknown[]) {
    count(kind);
    while (state.faults.held === method) await new Promise((resolve) => setTimeout(resolve, 20));
    const result = await platform.call(kind, name, "callForTest", [method, args, limits.nextDepth()]);
    if (state.faults.lostAnswer !== method) return result;
    state.faults.lostAnswer = undefined;
    throw Object.assign(new Error("Network connection lost."), { retryable: true });
  }
  function connect(kind: ObjectClass, name: string, request: Request) {
    count(kind);
    return platform.connect(kind, name, request);
  }
  const store = platform.kv;
  const kv: KeyValueStore | undefined = store && {
    async get(key) {
      useKv("kvReads");
      if (state.faults.kv === "slow") await new Promise((resolve) => setTimeout(resolve, 1500));
      return state.faults.kv === "stale" ? null : store.get(key);
    },
    async put(...args) {
      useKv("kvWrites");
      await store.put(...args);
    },
  };
  return { ...platform, kv, call, connect };
}

function instrumentObject(core: Core, kind: ObjectClass, host: ObjectHost, platform: Platform) {
  const key = JSON.stringify([kind, host.name]);
  const arm = (time: number) => host.setAlarm(time - state.offset);
  const storedBytes = () => limits.sizeOf(host, state.faults.room?.[`${kind} ${host.name}`]);
  const checked = limits.checked(host.sql, () => (state.faults.room ? storedBytes() : 0));
  const exec: Sql["exec"] = (...args) => {
    if ([kind, `${kind} ${host.name}`].includes(state.faults.storage ?? ""))
      throw new Error("Exceeded allowed rows written");
    return checked(...args);
  };
  const setAlarm = async (time: number) => {
    counts[kind].rowsWritten++;
    if (state.faults.alarms === "lost") return;
    state.alarms[key] = time;
    await arm(time);
  };
  const getAlarm = async () => (await host.getAlarm()) && (state.alarms[key] ?? null);
  const sql: Sql = { exec, transaction: (work) => host.sql.transaction(work) };
  const erase = () => {
    delete state.alarms[key];
    return host.erase();
  };
  const object = core.createObject(
    kind,
    { ...host, sql, storedBytes, getAlarm, setAlarm, erase },
    instrumentPlatform(platform),
  );
  const record = {};
  let [underWay, awakeSince] = [0, 0];
  const invoke = (name: string, work: () => unknown, how: InvokeOptions) => {
    if (underWay++ === 0) awakeSince = Date.now();
    return limits.invoke(`${kind} ${host.name} ${name}`, work, { object: record, ...how }).finally(() => {
      if (--underWay === 0) counts[kind].awakeMs += Date.now() - awakeSince;
    });
  };
  const alarm = object.alarm?.bind(object);
  return Object.assign(object, {
    callForTest: (method: string, args: unknown[], depth: number) =>
      invoke(method, () => Reflect.apply(Reflect.get(object, method), object, args), { depth }),
    rearmForTest() {
      const time = state.alarms[key];
      return time === undefined ? undefined : arm(time);
    },
    async alarm() {
      delete state.alarms[key];
      if (state.faults.alarms === "lost") return;
      counts[kind].requests++;
      counts[kind].alarms++;
      running.add(key);
      try {
        await invoke("alarm", () => alarm?.(), { isAlarm: true });
      } finally {
        running.delete(key);
      }
    },
  });
}

/** The keys of the alarms whose time passes `check`. */
const alarmsWhere = (check: (time: number) => boolean): string[] =>
  Object.entries(state.alarms).flatMap(([key, time]) => (check(time) ? key : []));

const controls = {
  state: () => state,
  takeBreaches: () => state.breaches.splice(0),
  now: () => Date.now(),
  busy(): Busy {
    const due = alarmsWhere((time) => time <= Date.now());
    const objectOf = (key: string) => JSON.parse(key).join(" ");
    return { due: due.map(objectOf), running: [...running].map(objectOf) };
  },
  faults: (faults: Faults) => Object.assign(state, { faults }),
  async advance(ms: number, platform: Platform) {
    state.offset += ms;
    // No test lasts so long that a later alarm could ring in real time.
    const keys = alarmsWhere((time) => time < Date.now() + 600_000);
    // All at once, as they would be due after a long stop.
    await Promise.all(
      keys.map((key) => platform.call(...(JSON.parse(key) as [ObjectClass, string]), "rearmForTest", [])),
    );
  },
  usage(): Usage {
    const total = (name: keyof Counts) => Object.values(counts).reduce((sum, count) => sum + count[name], 0);
    const names = Object.keys(counts.Session) as (keyof Counts)[];
    const totals = Object.fromEntries(names.map((name) => [name, total(name)])) as Counts;
    return { ...totals, ...kvCounts, ...counts };
  },
};

// `Hosted` hides what Cloudflare's host exports, so these name the parts that are wrapped here.
type HostedClass = new (
  context: DurableObjectState,
  env: object,
) => { call(name: string, method: string, ...rest: unknown[]): unknown };
type HostedWorker = { fetch(request: Request, env: object, context: object): Promise<Response> };

/** Only workerd's cursors know how many rows a statement cost. */
const countingRows = (Base: HostedClass, kind: ObjectClass) =>
  class extends Base {
    constructor(context: DurableObjectState, env: object) {
      super(context, env);
      const { sql } = context.storage;
      const exec = sql.exec.bind(sql);
      const counted = (...args: Parameters<SqlStorage["exec"]>) => {
        const cursor = exec(...args);
        const rows = cursor.toArray();
        const rowsRead = args[0].startsWith(UNBILLED) ? 0 : cursor.rowsRead;
        counts[kind].rowsRead += rowsRead;
        counts[kind].rowsWritten += cursor.rowsWritten;
        return { toArray: () => rows, rowsRead, rowsWritten: cursor.rowsWritten };
      };
      Object.assign(sql, { exec: counted });
    }

    /** The host's own calls do not pass through `instrumentPlatform`. */
    call(name: string, method: string, ...rest: unknown[]) {
      if (!method.endsWith("ForTest")) counts[kind].requests++;
      return super.call(name, method, ...rest);
    }
  };

export function host(core: Core): Hosted {
  const hosted = realHost({
    takeSecrets: core.takeSecrets,
    async fetch(request, platform) {
      const [, control] = /\/__test\/(\w+)$/.exec(request.url) ?? [];
      const name = `${request.method} ${new URL(request.url).pathname}`;
      if (!control) return limits.invoke(name, () => core.fetch(request, instrumentPlatform(platform)));
      const run = controls[control as keyof typeof controls] as (argument: unknown, platform: Platform) => unknown;
      return Response.json((await run(await request.json(), platform)) ?? null);
    },
    tick: (platform) => limits.invoke("the tick", () => core.tick(instrumentPlatform(platform))),
    createObject: (kind, objectHost, platform) => instrumentObject(core, kind, objectHost, platform),
  });
  if ("Deno" in globalThis) return hosted;
  const fetch: HostedWorker["fetch"] = (request, env, context) =>
    (hosted.worker as HostedWorker).fetch(
      request,
      state.faults.kv === "unbound" ? { ...env, SEEN: undefined } : env,
      context,
    );
  return {
    worker: { ...hosted.worker, fetch },
    ...forEachClass((kind) => countingRows(hosted[kind] as HostedClass, kind)),
  };
}
