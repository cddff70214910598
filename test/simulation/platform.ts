import sqlite from "node-sqlite3-wasm";
import { invoke } from "../../src/platform/remote.ts";
import { sqlOn } from "./sql.ts";

const ALARM_RETRIES = 6;
const never = () => new Promise(() => {});

/**
 * A host that behaves as badly as Cloudflare may. Every await that leaves an object is a `step`, at which any object
 * can restart. `faults` holds the present rates, and `faults.outage` is "writes" or "all" while storage throws.
 */
export function unreliablePlatform(firstCore, clock, random, faults) {
  let core = firstCore;
  const objects = new Map();
  const kv = new Map();
  const chance = (rate) => random() < (rate ?? 0);

  function restart(object) {
    const { life } = object;
    if (!life) return;
    object.life = undefined;
    life.isOver = true;
    for (const reject of life.callers) reject(new Error("the object was reset"));
  }

  /** Some time passes. A life that ends meanwhile never continues. */
  async function step(life, ms = random() * 20) {
    await clock.sleep(ms);
    if (life && chance(faults.restart)) restart(life.object);
    if (chance(faults.restart / 4)) for (const object of objects.values()) if (chance(0.5)) restart(object);
    if (life?.isOver) await never();
  }

  function armAlarm(object, time, failures = 0) {
    clearTimeout(object.timer);
    object.timer = setTimeout(() => {
      object.timer = undefined;
      if (!chance(faults.lostAlarm)) fireAlarm(object, failures);
    }, time - Date.now());
  }

  async function fireAlarm(object, failures) {
    if (object.inAlarm) return armAlarm(object, Date.now() + 10, failures);
    object.inAlarm = true;
    const outcome = await enter(object, "alarm", []).catch(() => "cut off");
    object.inAlarm = false;
    if (object.timer) return;
    if (outcome === "cut off" || chance(faults.repeatedAlarm)) armAlarm(object, Date.now() + 1000, failures);
    else if (outcome.error && failures < ALARM_RETRIES)
      armAlarm(object, Date.now() + 2000 * 2 ** failures, failures + 1);
  }

  function hostFor(life) {
    const { sql, name } = life.object;
    const guard = (writes) => {
      if (life.isOver) throw new Error("the object was reset");
      if (faults.outage === "all" || (faults.outage && writes)) throw new Error("the daily quota is spent");
    };
    const exec = (query, ...values) => {
      guard(/^(INSERT|UPDATE|DELETE)/.test(query));
      return sql.exec(query, ...values);
    };
    const setAlarm = async (time) => {
      if (life.isOver) await never();
      guard(true);
      armAlarm(life.object, time);
      await step(life, 0);
    };
    const getAlarm = async () => life.object.timer?.at ?? null;
    return { name, sql: { ...sql, exec }, getAlarm, setAlarm, chainDepth: () => 0, sockets: { all: () => [] } };
  }

  function enter(object, method, args) {
    return new Promise((resolve, reject) => {
      if (!object.life) {
        const life = { object, callers: new Set(), isOver: false };
        life.instance = core.createObject(object.kind, hostFor(life), platformFor(life));
        object.life = life;
      }
      const { callers, instance } = object.life;
      callers.add(reject);
      invoke(instance, method, structuredClone(args)).then((outcome) => {
        callers.delete(reject);
        resolve(structuredClone(outcome));
      });
    });
  }

  function objectOf(kind, name) {
    const key = `${kind} ${name}`;
    if (!objects.has(key)) objects.set(key, { kind, name, ...sqlOn(new sqlite.Database()) });
    return objects.get(key);
  }

  function platformFor(life) {
    const useKv = async () => {
      await step();
      if (chance(faults.kv)) throw new Error("KV failed");
    };
    return {
      env: {},
      waitUntil: () => {},
      kv: {
        get: (key) => useKv().then(() => (chance(faults.kv) ? null : (kv.get(key) ?? null))),
        put: (key, value) => useKv().then(() => void kv.set(key, value)),
      },
      async call(kind, name, method, args) {
        await step(life);
        try {
          const outcome = await enter(objectOf(kind, name), method, args);
          if (chance(faults.lostAnswer))
            throw Object.assign(new Error("the connection was lost"), { retryable: chance(0.5) });
          return outcome;
        } finally {
          await step(life);
        }
      },
    };
  }

  return {
    platform: platformFor(),
    step,
    tick: () => core.tick(platformFor()),
    deploy(newCore) {
      core = newCore;
      for (const object of objects.values()) restart(object);
    },
    lifeOf: (session) => objectOf("Session", session).life,
    close() {
      for (const { close } of objects.values()) close();
    },
  };
}
