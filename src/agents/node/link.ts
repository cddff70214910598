import type { Work } from "../../durable/alarm-loop.ts";
import { AlarmLoop } from "../../durable/alarm-loop.ts";
import { Backoff } from "../../durable/backoff.ts";
import { REPORTER_V1, REPORTER_V2, Reporter } from "../../events/reporter.ts";
import { RouseError } from "../../lib/errors.ts";
import { HOUR } from "../../lib/time.ts";
import { Store } from "../../platform/store.ts";
import type { ObjectHooks, ObjectHost, Socket } from "../../platform/types.ts";
import type { Completion, Task } from "../../types/agent.ts";
import type { App } from "../../types/app.ts";
import type { NodeObject } from "../../types/objects.ts";
import { nodeAgentsIn } from "./agent.ts";
import { type Order, PING_INTERVAL, REPLACED, result, SILENCE_LIMIT } from "./protocol.ts";

const MIGRATIONS = [
  [...REPORTER_V1, "CREATE TABLE sleepers (session TEXT PRIMARY KEY) WITHOUT ROWID"],
  REPORTER_V2,
  ["DROP TABLE sleepers"],
];

interface Call extends PromiseWithResolvers<Completion> {
  key: string;
}

/** The Worker's end of one node's WebSocket. It passes on turns, and tells its agents' gates when the node is back. */
export class NodeLink implements NodeObject, ObjectHooks {
  readonly #store: Store;
  readonly #reporter: Reporter;
  readonly #resuming: Backoff;
  readonly #loop: AlarmLoop;
  /** By session, since each has one turn at a time. */
  readonly #calls = new Map<string, Call>();
  /** A host may list a socket until the other end confirms the close, which a sleeping machine never does. */
  readonly #dropped = new WeakSet<Socket>();

  constructor(
    private readonly host: ObjectHost,
    private readonly app: App,
  ) {
    this.#store = new Store(host.sql, MIGRATIONS);
    this.#reporter = new Reporter(this.#store, app, `node:${host.name}`);
    this.#resuming = new Backoff(this.#store, "resuming");
    this.#loop = new AlarmLoop(host, app.config, () => [this.#resumingWork(), this.#reporter.work()]);
  }

  async status(): Promise<{ connected: boolean }> {
    return { connected: Boolean(await this.#liveSocket()) };
  }

  async run(task: Task): Promise<Completion> {
    const { sessionId, key } = task;
    const socket = await this.#liveSocket();
    if (!socket) throw this.#offline();
    this.#calls.get(sessionId)?.reject(cancelled());
    const call = { key, ...Promise.withResolvers<Completion>() };
    this.#calls.set(sessionId, call);
    const checking = setInterval(() => this.#liveSocket(), PING_INTERVAL / 2);
    try {
      send(socket, { type: "run", task });
      return await call.promise;
    } finally {
      clearInterval(checking);
      if (this.#calls.get(sessionId) === call) this.#calls.delete(sessionId);
    }
  }

  async cancel(sessionId: string, key: string): Promise<void> {
    this.#callFor(sessionId, key)?.reject(cancelled());
    for (const socket of this.#sockets()) send(socket, { type: "cancel", sessionId, key });
  }

  async connect(request: Request): Promise<Response> {
    for (const earlier of this.#sockets()) this.#drop(earlier, REPLACED, "another connection took this node's name");
    const { response } = this.host.sockets.accept(request);
    this.#resuming.goOn();
    await this.#announce(true);
    return response;
  }

  onSocketMessage(_: Socket, text: string): void {
    const answer = result.parse(JSON.parse(text));
    const call = this.#callFor(answer.sessionId, answer.key);
    if ("reply" in answer) call?.resolve(answer);
    else call?.reject(new RouseError(answer.error.code, answer.error.message, answer.error.details));
  }

  async onSocketClose(socket: Socket): Promise<void> {
    this.#dropped.add(socket);
    if (this.#sockets().length) return;
    this.#abandonCalls();
    await this.#announce(false);
  }

  alarm(): Promise<void> {
    return this.#loop.alarm();
  }

  #resumingWork(): Work | undefined {
    const due = this.#resuming.due();
    return due === undefined ? undefined : { lane: "resuming", due, run: () => this.#resumeGates() };
  }

  async #resumeGates(): Promise<void> {
    const [socket] = this.#sockets();
    const agents = nodeAgentsIn(this.app.config).filter(({ node }) => node === this.host.name);
    const outcomes = await Promise.allSettled(
      agents.map(({ id }) => this.app.object("gate", id).resume({ isBack: true })),
    );
    if (outcomes.some(({ status }) => status === "rejected")) this.#resuming.failed();
    // A connection that arrived meanwhile needs its own notification.
    else if (this.#sockets()[0] === socket) this.#resuming.clear();
  }

  #sockets(): Socket[] {
    return this.host.sockets.all().filter((socket) => !this.#dropped.has(socket));
  }

  /** A sleeping machine does not close its socket, so detect it by missed pings. */
  async #liveSocket(): Promise<Socket | undefined> {
    for (const socket of this.#sockets()) {
      if (Date.now() - socket.lastSeen() > SILENCE_LIMIT) this.#drop(socket, 1001, "no ping");
    }
    if (!this.#sockets().length && this.#store.get("connected")) await this.#announce(false);
    return this.#sockets()[0];
  }

  #drop(socket: Socket, code: number, reason: string): void {
    this.#dropped.add(socket);
    // A close can take its time to arrive, and the turns may start again on another machine meanwhile.
    if (code === REPLACED)
      for (const [sessionId, { key }] of this.#calls) send(socket, { type: "cancel", sessionId, key });
    socket.close(code, reason);
    this.#abandonCalls();
  }

  #abandonCalls(): void {
    for (const call of this.#calls.values()) call.reject(this.#offline());
    this.#calls.clear();
  }

  #callFor(sessionId: string, key: string): Call | undefined {
    const call = this.#calls.get(sessionId);
    return call?.key === key ? call : undefined;
  }

  #offline(): RouseError {
    return new RouseError("node_offline", `the node "${this.host.name}" is not connected`, {
      kind: "unavailable",
      subject: `node:${this.host.name}`,
      retryAfterMs: 6 * HOUR,
      fix: `run rouse connect ${this.host.name} on that machine`,
    });
  }

  async #announce(connected: boolean): Promise<void> {
    if (connected !== (this.#store.get("connected") ?? false)) {
      this.#store.set("connected", connected);
      this.#reporter.emit(connected ? "node:connected" : "node:disconnected", { node: this.host.name });
    }
    await this.#loop.schedule();
  }
}

const send = (socket: Socket, order: Order): void => socket.send(JSON.stringify(order));
const cancelled = (): RouseError => new RouseError("cancelled", "the turn was cancelled");
