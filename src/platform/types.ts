import type { ObjectClass } from "./classes.ts";
import type { BilledUsage } from "./meter.ts";

export type SqlValue = string | number | null;

export interface Sql {
  /** Runs one statement, with `?` parameters, and returns its rows. */
  exec<Row = never>(query: string, ...values: SqlValue[]): Row[];
  /** May be nested. */
  transaction<Result>(work: () => Result): Result;
}

export interface Socket {
  send(text: string): void;
  close(code: number, reason: string): void;
  /** When it connected or last sent "ping", which the host answers with "pong" without waking the object. */
  lastSeen(): number;
}

/** What a host gives each stateful object. Answers and outgoing requests wait until earlier writes are durable. */
export interface ObjectHost {
  name: string;
  sql: Sql;
  /** Unset on a host with no storage limit. */
  storedBytes?(): number;
  /** `null` while none is set, and while it runs. */
  getAlarm(): Promise<number | null>;
  /** Replaces the object's one alarm. */
  setAlarm(time: number): Promise<void>;
  /**
   * The depth of the latest incoming call. Cloudflare adds the object's own calls to that chain, and fails them at
   * about 16. An alarm starts a new chain.
   */
  chainDepth(): number;
  /** Deletes all stored data. The next call gets a new object, so this one must be idle. */
  erase(): Promise<void>;
  sockets: {
    accept(request: Request, protocol?: string): { socket: Socket; response: Response };
    /** The open sockets; a socket is always the same object. */
    all(): Socket[];
  };
}

export interface ObjectHooks {
  alarm?(): Promise<void>;
  connect?(request: Request): Response | Promise<Response>;
  onSocketMessage?(socket: Socket, text: string): void | Promise<void>;
  onSocketClose?(socket: Socket): void | Promise<void>;
}

/** A call's result as plain data, so that an error keeps its code on the way between objects. */
export type CallResult = ({ value: unknown } | { error: { code: string; message: string; details: object } }) & {
  used?: BilledUsage;
};

export interface KeyValueStore {
  get(key: string): Promise<string | null>;
  put(key: string, value: string, options: { expirationTtl: number }): Promise<void>;
}

/** The few things that differ by host. */
export interface Platform {
  /** Secrets, variables and bindings. */
  env: Record<string, unknown>;
  /** It only saves a call to the session, so Rouse runs without one. */
  kv?: KeyValueStore;
  /** What has been counted here and not yet stored by the bus. Unset where nothing is billed. */
  unreportedUsage?(): BilledUsage;
  waitUntil(work: Promise<unknown>): void;
  /** Runs `invoke` on the named object, wherever it lives. */
  call(className: ObjectClass, name: string, method: string, args: unknown[]): Promise<CallResult>;
  /** Hands a WebSocket upgrade to the named object's `connect`. */
  connect(className: ObjectClass, name: string, request: Request): Promise<Response>;
}

/** Rouse as a host sees it. */
export interface Core {
  /** Lets a host load secrets at startup, when there is more CPU time than in a request. */
  takeSecrets?(env: Platform["env"]): void;
  fetch(request: Request, platform: Platform): Promise<Response>;
  tick(platform: Platform): Promise<void>;
  createObject(className: ObjectClass, host: ObjectHost, platform: Platform): ObjectHooks;
}

/** What an entry exports. Only the host looks inside. */
export type Hosted = Record<"worker" | ObjectClass, object>;
