import { createHash } from "node:crypto";
import { MINUTE } from "../../lib/time.ts";
import type { ObjectClass } from "../classes.ts";
import { memoryCache } from "../memory-cache.ts";
import { invoke } from "../remote.ts";
import type { Core, ObjectHooks, ObjectHost, Platform } from "../types.ts";
import { Alarms } from "./alarms.ts";
import { createSockets } from "./sockets.ts";
import type { Storage } from "./storage.ts";

interface Resident {
  object: ObjectHooks;
  host: ObjectHost;
  busy: number;
  usedLately: boolean;
}

const report = (error: unknown): void => console.error(`rouse: ${error}`);

/** Every object lives in this process, from its first call until it has been idle for a while. */
export function createPlatform(core: Core, storage: Storage, env: Record<string, string>): Platform {
  const residents = new Map<string, Resident>();
  const alarms = new Alarms(storage, async (key) => void (await use(key, (object) => object.alarm?.())));

  function open(key: string): Resident {
    const [className, name] = JSON.parse(key) as [ObjectClass, string];
    const file = `${className}-${createHash("sha256").update(name).digest("hex")}`;
    const host: ObjectHost = {
      name,
      sql: storage.sql(file),
      getAlarm: async () => alarms.get(key),
      setAlarm: async (time) => alarms.set(key, time),
      chainDepth: () => 0,
      async erase() {
        residents.delete(key);
        alarms.clear(key);
        storage.erase(file);
      },
      sockets: createSockets(storage, (hook) => use(key, hook).catch(report)),
    };
    const resident = { object: core.createObject(className, host, forObjects), host, busy: 0, usedLately: true };
    residents.set(key, resident);
    return resident;
  }

  async function use<Result>(key: string, work: (object: ObjectHooks) => Result): Promise<Awaited<Result>> {
    const resident = residents.get(key) ?? open(key);
    resident.busy++;
    try {
      return await work(resident.object);
    } finally {
      resident.busy--;
      resident.usedLately = true;
    }
  }

  setInterval(() => {
    for (const [key, resident] of residents) {
      if (!resident.usedLately && !resident.busy && !resident.host.sockets.all().length) residents.delete(key);
      resident.usedLately = false;
    }
  }, MINUTE);

  const platform: Platform = {
    env,
    kv: memoryCache(),
    waitUntil: (work) => void work.catch(report),
    async call(className, name, method, args) {
      const result = await use(JSON.stringify([className, name]), (object) => invoke(object, method, args));
      await storage.durable();
      return result;
    },
    connect: (className, name, request) =>
      use(
        JSON.stringify([className, name]),
        (object) => object.connect?.(request) ?? new Response(null, { status: 404 }),
      ),
  };
  // Files commit separately, so no object may see another's write before it is durable. A request has written
  // nothing, so its call need not wait, and can share the next commit.
  const forObjects: Platform = {
    ...platform,
    async call(...call) {
      await storage.durable();
      return platform.call(...call);
    },
  };
  return platform;
}
