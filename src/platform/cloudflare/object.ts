import { DurableObject } from "cloudflare:workers";
import type { WebSocket } from "@cloudflare/workers-types";
import { SECOND } from "../../lib/time.ts";
import type { ObjectClass } from "../classes.ts";
import { type BilledUsage, Meter, reachesAny } from "../meter.ts";
import { invoke } from "../remote.ts";
import type { CallResult, Core, ObjectHooks, ObjectHost, SqlValue } from "../types.ts";
import { isBus, NOTABLE, reportUsageAfterAlarm } from "./billing.ts";
import { type Env, NAME_HEADER, platformOf } from "./platform.ts";
import { Sockets } from "./sockets.ts";

/** One of the Durable Object classes that house the core's objects. */
export function durableObjectClass(core: Core, className: ObjectClass): object {
  return class extends DurableObject<Env> {
    readonly #sockets = new Sockets(this.ctx);
    #object?: ObjectHooks;
    #chainDepth = 0;
    readonly #meter = new Meter();
    readonly #isBilled = this.env.ROUSE_PLAN !== "local";
    readonly #platform = platformOf(this.env, this.ctx, {
      meter: this.#isBilled ? this.#meter : undefined,
      // The bus stores its own counts, and polls are estimated from the config.
      carriesCounts: className !== "Mailbox" && className !== "EventBus",
      chainDepth: () => this.#chainDepth,
    });
    #isInAlarm = false;
    #alarmAt = Infinity;

    async call(name: string, method: string, args: unknown[], depth = 1, used?: BilledUsage): Promise<CallResult> {
      this.#meter.add(used);
      this.#chainDepth = depth;
      const result = await this.#meter.request(() => invoke(this.#open(name), method, args));
      if (this.#isBilled && isBus(className, name) && reachesAny(this.#meter.read(), NOTABLE))
        await invoke(this.#open(name), "takeUse", [this.#meter.take()]);
      // An object that goes on working keeps its count for its own report.
      const goesOn = this.#isInAlarm || this.#alarmAt < Date.now() + SECOND;
      return goesOn ? result : { ...result, used: this.#meter.take() };
    }

    async fetch(request: Request): Promise<Response> {
      const object = this.#open(decodeURIComponent(request.headers.get(NAME_HEADER) ?? ""));
      return this.#meter.request(() => object.connect?.(request) ?? new Response(null, { status: 404 }));
    }

    async alarm(): Promise<void> {
      this.#chainDepth = 0;
      this.#alarmAt = Infinity;
      this.#isInAlarm = true;
      try {
        await this.#meter.request(() => this.#open().alarm?.());
        if (this.#isBilled) await reportUsageAfterAlarm(className, this.#platform, this.#meter);
      } finally {
        this.#isInAlarm = false;
      }
    }

    async webSocketMessage(webSocket: WebSocket, message: string | ArrayBuffer): Promise<void> {
      if (typeof message === "string") await this.#open().onSocketMessage?.(this.#sockets.wrap(webSocket), message);
    }

    async webSocketClose(webSocket: WebSocket): Promise<void> {
      await this.#open().onSocketClose?.(this.#sockets.wrap(webSocket));
    }

    webSocketError(webSocket: WebSocket): Promise<void> {
      return this.webSocketClose(webSocket);
    }

    #open(name = ""): ObjectHooks {
      this.#object ??= core.createObject(className, this.#host(name), this.#platform);
      return this.#object;
    }

    #host(calledAs: string): ObjectHost {
      const { storage } = this.ctx;
      // An alarm or a socket wakes an object without naming it.
      const storedName = storage.kv.get<string>("name");
      if (storedName === undefined) storage.kv.put("name", calledAs);
      return {
        name: storedName ?? calledAs,
        sql: {
          exec: <Row>(query: string, ...values: SqlValue[]) => {
            const cursor = storage.sql.exec(query, ...values);
            const rows = cursor.toArray() as Row[];
            this.#meter.add({ rowsRead: cursor.rowsRead, rowsWritten: cursor.rowsWritten });
            return rows;
          },
          transaction: (work) => storage.transactionSync(work),
        },
        storedBytes: () => storage.sql.databaseSize,
        getAlarm: () => storage.getAlarm(),
        setAlarm: (time) => {
          this.#alarmAt = time;
          this.#meter.add({ rowsWritten: 1 });
          return storage.setAlarm(Math.max(time, 1));
        },
        chainDepth: () => this.#chainDepth,
        erase: async () => {
          this.#object = undefined;
          await storage.deleteAll();
          // A read recreates the write-ahead log, which tells `rouse serve` that the file is still open.
          if (this.env.ROUSE_PLAN === "local") storage.sql.exec("SELECT 1 FROM sqlite_master").toArray();
        },
        sockets: this.#sockets,
      };
    }
  };
}
