// Runs inside the Worker under test: it moves the clock, injects faults, counts what Cloudflare would bill, and
// enforces its limits.
import { host as realHost } from "#host";
import { forEachClass } from "../../src/platform/classes.ts";
import { strictLimits, UNBILLED } from "./strict-limits.ts";

/** Set by the harness, which carries it over a restart. `alarms` is in the Worker's time, by `[kind, name]`. */
declare const TEST_STATE: {
  offset: number;
  alarms: Record<string, number>;
  faults: Record<string, string>;
  breaches: string[];
};

const state = TEST_STATE;
const counts = forEachClass(() => ({ requests: 0, alarms: 0, rowsRead: 0, rowsWritten: 0, awakeMs: 0 }));
const kvCounts = { kvReads: 0, kvWrites: 0 };
const running = new Set();
const limits = strictLimits(state.breaches, () => Boolean(state.faults.edge));

const realNow = Date.now;
Date.now = () => realNow() + state.offset;
globalThis.Date = new Proxy(Date, {
  construct: (target, args, newTarget) => Reflect.construct(target, args.length ? args : [Date.now()], newTarget),
});

function instrumentPlatform(platform) {
  const useKv = (counter) => {
    kvCounts[counter]++;
    limits.countInnerCall();
    if (state.faults.kv === "throwing") throw new Error("KV failed: 429 Too Many Requests");
  };
  const count = (kind) => {
    counts[kind].requests++;
    limits.countInnerCall();
  };
  async function call(kind, name, method, args) {
    count(kind);
    while (state.faults.held === method) await new Promise((resolve) => setTimeout(resolve, 20));
    const result = await platform.call(kind, name, "callForTest", [method, args, limits.nextDepth()]);
    if (state.faults.lostAnswer !== method) return result;
    state.faults.lostAnswer = undefined;
    throw Object.assign(new Error("Network connection lost."), { retryable: true });
  }
  function connect(kind, ...rest) {
    count(kind);
    return platform.connect(kind, ...rest);
  }
  const kv = {
    async get(key) {
      useKv("kvReads");
      if (state.faults.kv === "slow") await new Promise((resolve) => setTimeout(resolve, 1500));
      return state.faults.kv === "stale" ? null : platform.kv.get(key);
    },
    async put(...args) {
      useKv("kvWrites");
      await platform.kv.put(...args);
    },
  };
  return { ...platform, kv: platform.kv && kv, call, connect };
}

function instrumentObject(core, kind, host, platform) {
  const key = JSON.stringify([kind, host.name]);
  const arm = () => host.setAlarm(state.alarms[key] - state.offset);
  const storedBytes = () => limits.sizeOf(host, state.faults.room?.[`${kind} ${host.name}`]);
  const checked = limits.checked(host.sql, () => state.faults.room && storedBytes());
  const exec = (...args) => {
    if ([kind, `${kind} ${host.name}`].includes(state.faults.storage)) throw new Error("Exceeded allowed rows written");
    return checked(...args);
  };
  const setAlarm = async (time) => {
    counts[kind].rowsWritten++;
    if (state.faults.alarms === "lost") return;
    state.alarms[key] = time;
    await arm();
  };
  const getAlarm = async () => (await host.getAlarm()) && (state.alarms[key] ?? null);
  const sql = { exec, transaction: (work) => host.sql.transaction(work) };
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
  const invoke = (name, work, how) => {
    if (underWay++ === 0) awakeSince = Date.now();
    return limits.invoke(`${kind} ${host.name} ${name}`, work, { object: record, ...how }).finally(() => {
      if (--underWay === 0) counts[kind].awakeMs += Date.now() - awakeSince;
    });
  };
  const alarm = object.alarm?.bind(object);
  return Object.assign(object, {
    callForTest: (method, args, depth) => invoke(method, () => object[method](...args), { depth }),
    rearmForTest() {
      // What the harness does is not billed.
      platform.meter?.add({ requests: -1, rowsWritten: key in state.alarms ? -1 : 0 });
      return key in state.alarms ? arm() : undefined;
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

const controls = {
  state: () => state,
  takeBreaches: () => state.breaches.splice(0),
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
    // No test lasts so long that a later alarm could ring in real time.
    const keys = Object.keys(state.alarms).filter((key) => state.alarms[key] < Date.now() + 600_000);
    // All at once, as they would be due after a long stop.
    await Promise.all(keys.map((key) => platform.call(...JSON.parse(key), "rearmForTest", [])));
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
        const rowsRead = args[0].startsWith(UNBILLED) ? 0 : cursor.rowsRead;
        counts[kind].rowsRead += rowsRead;
        counts[kind].rowsWritten += cursor.rowsWritten;
        return { toArray: () => rows, rowsRead, rowsWritten: cursor.rowsWritten };
      };
    }

    /** The host's own calls do not pass through `instrumentPlatform`. */
    call(name, method, ...rest) {
      if (!method.endsWith("ForTest")) counts[kind].requests++;
      return super.call(name, method, ...rest);
    }
  };

export function host(core) {
  const hosted = realHost({
    takeSecrets: core.takeSecrets,
    async fetch(request, platform) {
      const [, control] = /\/__test\/(\w+)$/.exec(request.url) ?? [];
      const name = `${request.method} ${new URL(request.url).pathname}`;
      if (!control) return limits.invoke(name, () => core.fetch(request, instrumentPlatform(platform)));
      platform.meter?.add({ workerRequests: -1 });
      return Response.json((await controls[control](await request.json(), platform)) ?? null);
    },
    tick: (platform) => limits.invoke("the tick", () => core.tick(instrumentPlatform(platform))),
    createObject: (kind, objectHost, platform) => instrumentObject(core, kind, objectHost, platform),
  });
  if ("Deno" in globalThis) return hosted;
  const fetch = (request, env, context) =>
    hosted.worker.fetch(request, state.faults.kv === "unbound" ? { ...env, SEEN: undefined } : env, context);
  return { worker: { ...hosted.worker, fetch }, ...forEachClass((kind) => countingRows(hosted[kind], kind)) };
}
