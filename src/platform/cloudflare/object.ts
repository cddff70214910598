import { DurableObject } from "cloudflare:workers";
import type { WebSocket } from "@cloudflare/workers-types";
import type { ObjectClass } from "../classes.ts";
import { invoke } from "../remote.ts";
import type { CallResult, Core, ObjectHooks, ObjectHost, SqlValue } from "../types.ts";
import { type Env, NAME_HEADER, platformOf } from "./platform.ts";
import { Sockets } from "./sockets.ts";

/** One of the Durable Object classes that house the core's objects. */
export function durableObjectClass(core: Core, className: ObjectClass): object {
  return class extends DurableObject<Env> {
    readonly #sockets = new Sockets(this.ctx);
    #object?: ObjectHooks;
    #chainDepth = 0;

    call(name: string, method: string, args: unknown[], depth = 1): Promise<CallResult> {
      this.#chainDepth = depth;
      return invoke(this.#open(name), method, args);
    }

    async fetch(request: Request): Promise<Response> {
      const object = this.#open(decodeURIComponent(request.headers.get(NAME_HEADER) ?? ""));
      return object.connect?.(request) ?? new Response(null, { status: 404 });
    }

    async alarm(): Promise<void> {
      this.#chainDepth = 0;
      await this.#open().alarm?.();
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
      this.#object ??= core.createObject(
        className,
        this.#host(name),
        platformOf(this.env, this.ctx, () => this.#chainDepth),
      );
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
          exec: <Row>(query: string, ...values: SqlValue[]) => storage.sql.exec(query, ...values).toArray() as Row[],
          transaction: (work) => storage.transactionSync(work),
        },
        storedBytes: () => storage.sql.databaseSize,
        getAlarm: () => storage.getAlarm(),
        setAlarm: (time) => storage.setAlarm(Math.max(time, 1)),
        chainDepth: () => this.#chainDepth,
        erase: () => {
          this.#object = undefined;
          return storage.deleteAll();
        },
        sockets: this.#sockets,
      };
    }
  };
}
