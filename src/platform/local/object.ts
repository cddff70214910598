import type { ObjectClass } from "../classes.ts";
import type { Lifecycle } from "../lifecycle.ts";
import { isBlank } from "../store.ts";
import type { CallResult, ObjectHooks, ObjectHost, Platform, Socket } from "../types.ts";
import type { Version } from "./version.ts";
import { waitFor } from "./wait.ts";

/** What an object needs of the supervisor. */
interface Versions {
  current: Version;
  platformFor(version: Version, platform: Platform): Platform;
}

const SERVICE_RESTART = 1012;

/** Stays in the host across reloads, and passes each call to the object of the version that is running. */
export class SupervisedObject implements ObjectHooks {
  #opened: { version: Version; object: ObjectHooks } | undefined;
  #callsUnderWay = 0;
  /** Reading any name as a session creates its tables. They are erased again unless it stores something. */
  #mayBeBlank: boolean;

  constructor(
    private readonly versions: Versions,
    private readonly className: ObjectClass,
    private readonly host: ObjectHost,
    private readonly platform: Platform,
  ) {
    this.#mayBeBlank = className === "Session";
  }

  /** Returns `undefined` if a reload interrupted the call. */
  async call(method: string, args: unknown[]): Promise<CallResult | undefined> {
    const { lifecycle, invoke } = this.versions.current;
    this.#callsUnderWay++;
    try {
      return await lifecycle.track(() => invoke(this.#open(), method, args));
    } catch (error) {
      if (lifecycle.state === "ended") return undefined;
      throw error;
    } finally {
      if (--this.#callsUnderWay === 0) await this.#eraseIfBlank();
    }
  }

  /** An alarm that a reload interrupts runs again in the next version, which resumes the work. */
  async alarm(): Promise<void> {
    for (;;) {
      await waitFor(() => this.versions.current.lifecycle.state === "running");
      const { lifecycle } = this.versions.current;
      try {
        await this.#open().alarm?.();
      } catch (error) {
        if (lifecycle.state === "running") throw error;
      }
      if (lifecycle.state === "running") return;
    }
  }

  connect(request: Request): Response | Promise<Response> {
    return this.#open().connect?.(request) ?? new Response(null, { status: 404 });
  }

  onSocketMessage(socket: Socket, text: string): void | Promise<void> {
    return this.#open().onSocketMessage?.(socket, text);
  }

  onSocketClose(socket: Socket): void | Promise<void> {
    return this.#open().onSocketClose?.(socket);
  }

  /** Their clients connect again, and so must show the token of the new version. */
  closeSockets(): void {
    for (const socket of this.host.sockets.all()) socket.close(SERVICE_RESTART, "Rouse was reloaded");
  }

  #open(): ObjectHooks {
    const version = this.versions.current;
    if (this.#opened?.version === version) return this.#opened.object;
    const { core, lifecycle } = version;
    const erase = (): Promise<void> => {
      this.#mayBeBlank = false;
      return this.host.erase();
    };
    const host = closingHost({ ...this.host, erase }, lifecycle);
    const platform = closingPlatform(this.versions.platformFor(version, this.platform), lifecycle);
    this.#opened = { version, object: core.createObject(this.className, host, platform) };
    return this.#opened.object;
  }

  async #eraseIfBlank(): Promise<void> {
    if (!this.#mayBeBlank) return;
    this.#mayBeBlank = false;
    if (isBlank(this.host.sql)) await this.host.erase();
  }
}

function closing<Args extends unknown[], Result>(
  lifecycle: Lifecycle,
  action: (...args: Args) => Result,
): (...args: Args) => Result {
  return (...args) => {
    lifecycle.throwIfEnded();
    return action(...args);
  };
}

/** Code of a version that has ended may still be running. As after a crash, it can change nothing. */
const closingHost = (host: ObjectHost, lifecycle: Lifecycle): ObjectHost => ({
  ...host,
  sql: { exec: closing(lifecycle, host.sql.exec), transaction: closing(lifecycle, host.sql.transaction) },
  setAlarm: closing(lifecycle, host.setAlarm),
  erase: closing(lifecycle, host.erase),
});

const closingPlatform = (platform: Platform, lifecycle: Lifecycle): Platform => ({
  ...platform,
  call: async (...args) => closing(lifecycle, platform.call)(...args),
  waitUntil: (work) =>
    platform.waitUntil(
      lifecycle.track(() => work).catch((error: unknown) => lifecycle.state === "ended" || Promise.reject(error)),
    ),
});
