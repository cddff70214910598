import { RouseError } from "../../lib/errors.ts";
import { SECOND } from "../../lib/time.ts";
import type { ObjectClass } from "../classes.ts";
import { Lifecycle, type Span } from "../lifecycle.ts";
import { memoryCache } from "../memory-cache.ts";
import type { CallResult, Core, Hosted, ObjectHooks, ObjectHost, Platform } from "../types.ts";
import { type Answer, CONTROL_HEADER, type Command, GRACE_PERIOD } from "./control.ts";
import { SupervisedObject } from "./object.ts";
import { evaluate, type LoadVersion, loadVersion, type Version } from "./version.ts";
import { waitFor } from "./wait.ts";

/**
 * The core that the host sees under `rouse serve`. It replaces the version inside the running process, so a reload
 * closes neither the port nor a kept-alive connection. A request that is under way finishes on the version that took it.
 */
export class Supervisor implements Core {
  current!: Version;
  readonly #hosted: Hosted;
  readonly #cache = memoryCache();
  /** Requests and their `waitUntil` work. These outlast a reload, so only a stop waits for them. */
  readonly #requests = new Lifecycle();
  /** The objects that have been handed a WebSocket, by class and name. */
  readonly #withSockets = new Map<string, [ObjectClass, string]>();
  #sessionCalls = 0;
  #sessionHolds = 0;

  constructor(
    host: (core: Core) => Hosted,
    private readonly key: string,
  ) {
    const { fetch, tick, createObject } = this;
    this.#hosted = host({ fetch, tick, createObject });
  }

  async start(load: LoadVersion, config: string, crashFree: Span | undefined): Promise<Hosted> {
    this.current = await loadVersion(load, config, this.#hosted);
    this.current.lifecycle.crashFree = crashFree;
    return this.#hosted;
  }

  readonly fetch = async (request: Request, platform: Platform): Promise<Response> => {
    const key = request.headers.get(CONTROL_HEADER);
    if (key !== null && (await digest(key)) === (await digest(this.key))) return this.#answer(request, platform);
    if (this.#requests.state !== "running") {
      const error = { code: "stopping", message: "Rouse is stopping" };
      return Response.json({ error }, { status: 503, headers: { "retry-after": "5" } });
    }
    return this.#requests.track(() => this.current.core.fetch(request, this.platformFor(this.current, platform)));
  };

  readonly tick = (platform: Platform): Promise<void> =>
    this.current.core.tick(this.platformFor(this.current, platform));

  readonly createObject = (className: ObjectClass, host: ObjectHost, platform: Platform): ObjectHooks =>
    new SupervisedObject(this, className, host, platform);

  platformFor(version: Version, platform: Platform): Platform {
    return {
      ...platform,
      env: version.envOf(platform.env),
      kv: this.#cache,
      waitUntil: (work) => platform.waitUntil(this.#requests.track(() => work)),
      call: (...args) => this.#call(platform, ...args),
      connect: (className, name, request) => {
        this.#withSockets.set(`${className} ${name}`, [className, name]);
        return platform.connect(className, name, request);
      },
    };
  }

  async #call(
    platform: Platform,
    ...[className, name, method, args]: Parameters<Platform["call"]>
  ): Promise<CallResult> {
    const isSession = className === "Session";
    while (isSession && this.#sessionHolds > 0) await waitFor(() => this.#sessionHolds === 0);
    if (isSession) this.#sessionCalls++;
    try {
      const result = await platform.call(className, name, "call", [method, args]);
      if ("error" in result) return result;
      if (result.value) return result.value as CallResult;
      // As after a deploy on Cloudflare, the caller makes the call once more if that is safe.
      throw Object.assign(new Error("Rouse was reloaded during the call"), { retryable: true });
    } finally {
      if (isSession) this.#sessionCalls--;
    }
  }

  async #answer(request: Request, platform: Platform): Promise<Response> {
    const answer: Answer = await this.#obey((await request.json()) as Command, platform).then(
      (isDone) => ({ isDone }),
      (error: unknown) => ({ failure: RouseError.from(error).message }),
    );
    return Response.json(answer);
  }

  async #obey(command: Command, platform: Platform): Promise<boolean> {
    switch (command.name) {
      case "ping":
        return true;
      case "reload": {
        const { code, config, env } = command;
        const load = code ? evaluate(code, platform.env) : this.current.load;
        return this.#replace(await loadVersion(load, config, this.#hosted, env), platform);
      }
      case "stop":
        this.#requests.state = "stopping";
        this.current.lifecycle.state = "stopping";
        return waitFor(() => this.current.lifecycle.isIdle() && this.#requests.isIdle(), GRACE_PERIOD);
      case "holdSessions":
        this.#sessionHolds++;
        return waitFor(() => this.#sessionCalls === 0, SECOND);
      case "releaseSessions":
        this.#sessionHolds = Math.max(this.#sessionHolds - 1, 0);
        return true;
    }
  }

  /** The old version takes requests until its running work is done, but starts no more. */
  async #replace(next: Version, platform: Platform): Promise<boolean> {
    const { lifecycle } = this.current;
    lifecycle.state = "stopping";
    const isDone = await waitFor(() => lifecycle.isIdle(), GRACE_PERIOD);
    if (this.#requests.state !== "running") return false;
    next.lifecycle.crashFree = lifecycle.crashFree && [lifecycle.crashFree[0], Date.now()];
    lifecycle.end();
    this.current = next;
    const withSockets = [...this.#withSockets.values()];
    this.#withSockets.clear();
    await Promise.allSettled(withSockets.map((address) => platform.call(...address, "closeSockets", [])));
    return isDone;
  }
}

/** Digests are compared, so that timing does not reveal how close a guess is. */
const digest = async (text: string): Promise<string> =>
  new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text))).join();
