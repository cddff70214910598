// Runs inside the Worker under test: it moves the clock, injects faults and counts what Cloudflare would bill.
import { host as realHost } from "#host";
import { forEachClass } from "../../src/platform/classes.ts";

/** Set by the harness, which carries it over a restart. `alarms` is in the Worker's time, by `[kind, name]`. */
declare const TEST_STATE: { offset: number; alarms: Record<string, number>; faults: Record<string, string> };

const state = TEST_STATE;
const counts = forEachClass(() => ({ requests: 0, alarms: 0, rowsRead: 0, rowsWritten: 0 }));
const kvCounts = { kvReads: 0, kvWrites: 0 };
const running = new Set();

const realNow = Date.now;
Date.now = () => realNow() + state.offset;
globalThis.Date = new Proxy(Date, {
  construct: (target, args, newTarget) => Reflect.construct(target, args.length ? args : [Date.now()], newTarget),
});

function instrumentPlatform(platform) {
  const useKv = (counter) => {
    kvCounts[counter]++;
    if (state.faults.kv === "throwing") throw new Error("KV failed: 429 Too Many Requests");
  };
  const counted =
    (method) =>
    (kind, ...rest) => {
      counts[kind].requests++;
      return platform[method](kind, ...rest);
    };
  const kv = {
    async get(key) {
      useKv("kvReads");
      return state.faults.kv === "stale" ? null : platform.kv.get(key);
    },
    async put(...args) {
      useKv("kvWrites");
      await platform.kv.put(...args);
    },
  };
  return { ...platform, kv, call: counted("call"), connect: counted("connect") };
}

function instrumentObject(core, kind, host, platform) {
  const key = JSON.stringify([kind, host.name]);
  const arm = () => host.setAlarm(state.alarms[key] - state.offset);
  const exec = (...args) => {
    if (state.faults.storage === kind) throw new Error("Exceeded allowed rows written");
    return host.sql.exec(...args);
  };
  const setAlarm = async (time) => {
    counts[kind].rowsWritten++;
    if (state.faults.alarms === "lost") return;
    state.alarms[key] = time;
    await arm();
  };
  const getAlarm = async () => {
    const time = await host.getAlarm();
    return time && time + state.offset;
  };
  const sql = { exec, transaction: (work) => host.sql.transaction(work) };
  const object = core.createObject(kind, { ...host, sql, getAlarm, setAlarm }, instrumentPlatform(platform));
  const alarm = object.alarm?.bind(object);
  return Object.assign(object, {
    rearmForTest: () => (key in state.alarms ? arm() : undefined),
    async alarm() {
      delete state.alarms[key];
      if (state.faults.alarms === "lost") return;
      counts[kind].requests++;
      counts[kind].alarms++;
      running.add(key);
      try {
        await alarm?.();
      } finally {
        running.delete(key);
      }
    },
  });
}

const controls = {
  state: () => state,
  now: () => Date.now(),
  /** Each object as `Session main`. */
  busy() {
    const due = Object.keys(state.alarms).filter((key) => state.alarms[key] <= Date.now());
    const objectOf = (key) => JSON.parse(key).join(" ");
    return { due: due.map(objectOf), running: [...running].map(objectOf) };
  },
  faults: (faults) => Object.assign(state, { faults }),
  async advance(ms, platform) {
    state.offset += ms;
    for (const key of Object.keys(state.alarms)) await platform.call(...JSON.parse(key), "rearmForTest", []);
  },
  usage() {
    const total = (name) => Object.values(counts).reduce((sum, count) => sum + count[name], 0);
    const totals = Object.fromEntries(Object.keys(counts.Session).map((name) => [name, total(name)]));
    return { ...totals, ...kvCounts, ...counts };
  },
};

/** Only workerd's cursors know how many rows a statement cost. */
const countingRows = (ObjectClass, kind) =>
  class extends ObjectClass {
    constructor(context, env) {
      super(context, env);
      const { sql } = context.storage;
      const exec = sql.exec.bind(sql);
      sql.exec = (...args) => {
        const cursor = exec(...args);
        const rows = cursor.toArray();
        counts[kind].rowsRead += cursor.rowsRead;
        counts[kind].rowsWritten += cursor.rowsWritten;
        return { toArray: () => rows };
      };
    }
  };

export function host(core) {
  const hosted = realHost({
    async fetch(request, platform) {
      const [, control] = /\/__test\/(\w+)$/.exec(request.url) ?? [];
      if (!control) return core.fetch(request, instrumentPlatform(platform));
      return Response.json((await controls[control](await request.json(), platform)) ?? null);
    },
    tick: (platform) => core.tick(instrumentPlatform(platform)),
    createObject: (kind, objectHost, platform) => instrumentObject(core, kind, objectHost, platform),
  });
  return "Deno" in globalThis ? hosted : { ...hosted, ...forEachClass((kind) => countingRows(hosted[kind], kind)) };
}
