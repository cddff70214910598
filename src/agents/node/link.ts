import type { Work } from "../../durable/alarm-loop.ts";
import { AlarmLoop } from "../../durable/alarm-loop.ts";
import { Backoff } from "../../durable/backoff.ts";
import { queueTable } from "../../durable/queue.ts";
import { REPORTER_V1, REPORTER_V2, Reporter } from "../../events/reporter.ts";
import { type ErrorDetails, RouseError } from "../../lib/errors.ts";
import { HOUR } from "../../lib/time.ts";
import { Store } from "../../platform/store.ts";
import type { ObjectHooks, ObjectHost, Socket } from "../../platform/types.ts";
import type { NodeTask, TaskOrigin, TaskProgress } from "../../types/agent.ts";
import type { App } from "../../types/app.ts";
import type { NodeObject } from "../../types/objects.ts";
import { nodeAgentsIn } from "./agent.ts";
import { OpenRequests } from "./open-requests.ts";
import {
  type Order,
  PICTURES_HEADER,
  PING_INTERVAL,
  REPLACED,
  REQUESTS_HEADER,
  report,
  SILENCE_LIMIT,
} from "./protocol.ts";
import { RecentTasks } from "./recent-tasks.ts";

const MIGRATIONS = [
  [...REPORTER_V1, "CREATE TABLE sleepers (session TEXT PRIMARY KEY) WITHOUT ROWID"],
  REPORTER_V2,
  ["DROP TABLE sleepers"],
  [queueTable("errands")],
  [queueTable("costs")],
];

const KEPT_CANCELS = 100;

type Cancel = Extract<Order, { type: "cancel" }>;

interface Call extends PromiseWithResolvers<TaskProgress>, TaskOrigin {
  key: string;
}

/** The Worker's end of one node's WebSocket. It passes on turns, and tells its agents' gates when the node is back. */
export class NodeLink implements NodeObject, ObjectHooks {
  readonly #store: Store;
  readonly #reporter: Reporter;
  readonly #resuming: Backoff;
  readonly #requests: OpenRequests;
  readonly #tasks: RecentTasks;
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
    this.#requests = new OpenRequests(this.#store, app);
    this.#tasks = new RecentTasks(this.#store, app);
    this.#loop = new AlarmLoop(host, app.config, () => [
      this.#resumingWork(),
      this.#reporter.work(),
      ...this.#requests.work(),
      ...this.#tasks.work(),
    ]);
  }

  async status(): Promise<{ connected: boolean }> {
    return { connected: Boolean(await this.#liveSocket()) };
  }

  async takesPictures(): Promise<boolean> {
    await this.#requireSocket();
    return this.#store.get("takesPictures") ?? false;
  }

  async isAwaited(requestId: string): Promise<boolean> {
    await this.#requireSocket();
    return this.#requests.has(requestId);
  }

  recentTasks(): TaskOrigin[] {
    return this.#tasks.all();
  }

  async advance(task: NodeTask, origin: TaskOrigin): Promise<TaskProgress> {
    const { sessionId, key } = task;
    const socket = await this.#requireSocket();
    this.#calls.get(sessionId)?.reject(cancelled());
    const cancels = this.#cancelsBut(sessionId);
    this.#store.set("cancels", cancels.length > 0 ? cancels : undefined);
    this.#tasks.add(task, origin);
    const call = { key, ...origin, ...Promise.withResolvers<TaskProgress>() };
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
    const order: Cancel = { type: "cancel", sessionId, key };
    for (const socket of this.#sockets()) send(socket, order);
    // A machine that sleeps goes on with its task when it wakes, so the next connection gets the order too.
    this.#store.set("cancels", [...this.#cancelsBut(sessionId), order].slice(-KEPT_CANCELS));
  }

  async connect(request: Request): Promise<Response> {
    const stillOpen = request.headers.get(REQUESTS_HEADER)?.split(" ") ?? [];
    for (const earlier of this.#sockets()) this.#drop(earlier, REPLACED, "another connection took this node's name");
    this.#store.set("takesPictures", request.headers.has(PICTURES_HEADER));
    const { socket, response } = this.host.sockets.accept(request);
    this.#requests.close((id) => !stillOpen.includes(id));
    for (const order of this.#store.get<Cancel[]>("cancels") ?? []) send(socket, order);
    this.#resuming.goOn();
    await this.#announce(true);
    return response;
  }

  async onSocketMessage(_: Socket, text: string): Promise<void> {
    const answer = report.parse(JSON.parse(text));
    if ("closed" in answer) {
      this.#requests.close((id) => id === answer.closed);
      return this.#loop.schedule();
    }
    if ("lateCostUsd" in answer) {
      this.#tasks.addCost(answer, answer.lateCostUsd);
      return this.#loop.schedule();
    }
    const call = this.#callFor(answer.sessionId, answer.key);
    if (!call) return;
    if ("error" in answer)
      return call.reject(new RouseError(answer.error.code, answer.error.message, answer.error.details));
    const { chatId, messageId } = call;
    if ("request" in answer) this.#requests.add({ id: answer.request.id, chatId, messageId });
    call.resolve(answer);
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

  #cancelsBut(session: string): Cancel[] {
    return (this.#store.get<Cancel[]>("cancels") ?? []).filter(({ sessionId }) => sessionId !== session);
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

  async #requireSocket(): Promise<Socket> {
    const socket = await this.#liveSocket();
    if (!socket) throw this.#offline();
    return socket;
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
    for (const call of this.#calls.values()) call.reject(this.#offline({ mayHaveStarted: true }));
    this.#calls.clear();
  }

  #callFor(sessionId: string, key: string): Call | undefined {
    const call = this.#calls.get(sessionId);
    return call?.key === key ? call : undefined;
  }

  #offline(details?: ErrorDetails): RouseError {
    return new RouseError("node_offline", `the node "${this.host.name}" is not connected`, {
      ...details,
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
