import { Pump } from "../durable/alarm-loop.ts";
import { QUEUE_TABLES, Queue } from "../durable/queue.ts";
import { Store } from "../durable/store.ts";
import { Watch } from "../health/alerts.ts";
import { PROBLEM_TABLES } from "../health/problems.ts";
import { estimateQuotas, quotaAlerts } from "../health/quotas.ts";
import { Rounds } from "../health/rounds.ts";
import { DIRECTORY_TABLES, Directory, sessionOf } from "../health/session-list.ts";
import { addToTotals, noTotals, type Totals } from "../health/totals.ts";
import { DAY } from "../lib/time.ts";
import type { ObjectHooks, ObjectHost } from "../platform/types.ts";
import type { App } from "../types/app.ts";
import { type BusEvent, checkOutsideEvent, type MessageEnded } from "../types/event.ts";
import type { ProblemView, SessionPage, Stats, StatusReport } from "../types/status.ts";
import { LOG_TABLES, Log, type Origin } from "./log.ts";
import type { SentNotice } from "./reporter.ts";
import { Subscribers, type Task } from "./subscribers.ts";

/** Totals are written once for this many events, and otherwise added up when read. */
const ROLL_UP_EVERY = 100;
const ACTIVE_SESSIONS = 20;
const RECENT_REPLIES = 3;
const REPLAY_BATCH = 1000;

/** Stores every event, then hands it to stats, alerts, triggers, handlers and the live stream. */
export class EventBus implements ObjectHooks {
  readonly #store: Store;
  readonly #log: Log;
  readonly #directory: Directory;
  readonly #queue: Queue<Task>;
  readonly #watch: Watch;
  readonly #subscribers: Subscribers;
  readonly #rounds: Rounds;
  readonly #pump: Pump;

  constructor(
    private readonly host: ObjectHost,
    private readonly app: App,
  ) {
    const store = new Store(host.sql, [[...LOG_TABLES, ...DIRECTORY_TABLES, ...PROBLEM_TABLES, ...QUEUE_TABLES]]);
    this.#store = store;
    this.#log = new Log(store);
    this.#directory = new Directory(store, () => this.#rolledUp());
    this.#queue = new Queue(store);
    this.#watch = new Watch(app, store, this.#queue, (...event) => this.#append(...event));
    this.#rounds = new Rounds(app, store, this.#directory, this.#watch.problems);
    this.#subscribers = new Subscribers(app, this.#queue, {
      publish: (name, data, chain) => this.publish(name, data, chain),
      waiting: (problem) => this.#watch.waiting(problem),
      tried: (subject, problem) => this.#commit(() => this.#watch.tried(subject, problem)),
    });
    this.#pump = new Pump(host, () => this.#subscribers.jobs());
  }

  /** An event from outside Rouse. */
  async publish(name: string, data: object, chain?: string[]): Promise<BusEvent> {
    checkOutsideEvent(name, data);
    const event = this.#commit(() => this.#append(name, data, { at: Date.now() }, chain));
    await this.#pump.kick();
    return event;
  }

  /** What another object has to tell. With no notices it says that one of its unfinished messages changed. */
  async report(source: string, notices: SentNotice[]): Promise<{ watched: boolean }> {
    this.#rounds.heardFrom(source);
    this.#commit(() => {
      this.#directory.add(source);
      if (notices.length === 0) this.#directory.touch(source);
      // A source that missed the answer to its last report starts with the same notices.
      const last = this.#directory.lastNotice(source);
      for (const notice of notices.slice(notices.findIndex(({ id }) => id === last) + 1)) this.#take(source, notice);
    });
    const sessionId = sessionOf(source);
    if (sessionId !== undefined && notices.length === 0) this.#broadcast([{ type: "activity", sessionId }]);
    await this.#pump.kick();
    return { watched: this.host.sockets.all().length > 0 };
  }

  async tick(): Promise<void> {
    const cutoff = Date.now() - this.app.config.retentionDays * DAY;
    this.#commit(() => {
      this.#watch.expire(cutoff);
      const expired = this.#log.lastExpired(cutoff);
      if (expired === undefined) return;
      if (expired > this.#rolledUp()) this.#rollUp();
      this.#log.pruneThrough(expired);
    });
    await Promise.all([this.#pump.recover(), this.#rounds.visit()]);
  }

  alarm(): Promise<void> {
    return this.#pump.alarm();
  }

  /** The live stream, starting with the events after `?after=`. */
  connect(request: Request): Response {
    const protocol = request.headers.has("sec-websocket-protocol") ? "rouse" : undefined;
    const { socket, response } = this.host.sockets.accept(request, protocol);
    const last = this.#log.lastSeq();
    const after = Number(new URL(request.url).searchParams.get("after") ?? last);
    const missed = this.#log.after(after, REPLAY_BATCH);
    for (const event of missed) socket.send(JSON.stringify({ type: "event", event }));
    // A client that is further behind connects again from where it got to.
    if (missed.length === REPLAY_BATCH) socket.close(1000, "more to replay");
    else socket.send(JSON.stringify({ type: "ready", cursor: String(last) }));
    const watching = this.activeSessions().map((id) => this.app.object("Session", id).watch());
    this.app.platform.waitUntil(Promise.allSettled(watching));
    return response;
  }

  events(query: { names?: string[]; cursor?: number; limit: number }): {
    events: BusEvent[];
    nextCursor: string | null;
  } {
    const found = this.#log.before(query.cursor ?? Number.MAX_SAFE_INTEGER, query.limit + 1, query.names);
    const events = found.slice(0, query.limit);
    return { events, nextCursor: found.length > query.limit ? (events.at(-1)?.id ?? null) : null };
  }

  stats(): Stats {
    const { usage, ...stats } = this.#totals();
    return stats;
  }

  async health(): Promise<{ triggers: Stats["triggers"]; quotas: StatusReport["quotas"]; problems: ProblemView[] }> {
    const { triggers, usage } = this.#totals();
    return { triggers, quotas: estimateQuotas(usage), problems: await this.#watch.views() };
  }

  sessions(after: string, limit: number): SessionPage {
    return this.#directory.sessions(after, limit);
  }

  /** The sessions that are likely to have unfinished messages. */
  activeSessions(): string[] {
    const troubled = this.#watch.problems.sources(ACTIVE_SESSIONS).flatMap((source) => sessionOf(source) ?? []);
    return [...new Set([...troubled, ...this.#directory.recentSessions(ACTIVE_SESSIONS)])];
  }

  /** The starts of the last replies that went to a channel, or to any, oldest first. */
  recentReplies(channel?: string): string[] {
    return this.#log
      .before(Number.MAX_SAFE_INTEGER, ROLL_UP_EVERY, ["message:done"])
      .map(({ data }) => data as unknown as MessageEnded)
      .filter(({ channels, trigger }) => (channel ? channels.includes(channel) : trigger !== "owner"))
      .flatMap(({ reply }) => reply ?? [])
      .slice(0, RECENT_REPLIES)
      .reverse();
  }

  #take(source: string, notice: SentNotice): void {
    const origin = { at: notice.at, source, notice: notice.id };
    if ("event" in notice) this.#append(notice.event.name, notice.event.data, origin, notice.event.chain);
    else if ("closed" in notice) this.#watch.closed(notice.closed, source, origin, notice.isMended);
    else this.#watch.opened(notice.opened, source, origin);
  }

  #append(name: string, data: object, origin: Origin, chain: string[] = []): BusEvent {
    const event = this.#log.append(name, data, origin);
    this.#subscribers.offer(event, chain);
    if (Number(event.id) % ROLL_UP_EVERY === 0) this.#rollUp();
    if (name === "message:done" || name === "message:silent") this.#watch.succeeded(event, origin);
    return event;
  }

  /** Runs a transaction, then streams the events that it stored. */
  #commit<Result>(work: () => Result): Result {
    const last = this.host.sockets.all().length > 0 ? this.#log.lastSeq() : undefined;
    const result = this.#store.transaction(work);
    if (last !== undefined) this.#broadcast(this.#log.after(last, -1).map((event) => ({ type: "event", event })));
    return result;
  }

  #broadcast(frames: object[]): void {
    for (const socket of this.host.sockets.all()) {
      try {
        for (const frame of frames) socket.send(JSON.stringify(frame));
      } catch {
        // It has just closed; its client catches up when it reconnects.
      }
    }
  }

  #rolledUp(): number {
    return this.#store.get<number>("rolledUp") ?? 0;
  }

  #totals(): Totals {
    const totals = this.#store.get<Totals>("totals") ?? noTotals();
    for (const event of this.#log.after(this.#rolledUp(), ROLL_UP_EVERY))
      addToTotals(totals, event, this.app.config.timezone);
    return totals;
  }

  #rollUp(): void {
    const totals = this.#totals();
    if ((this.app.platform.env.ROUSE_PLAN ?? "free") === "free") {
      const alerts = quotaAlerts(this.#store.get<Totals>("totals")?.usage, totals.usage);
      for (const notification of alerts) this.#queue.push("alert:quota", { notification });
    }
    this.#directory.rollUp();
    this.#store.set("totals", totals);
    this.#store.set("rolledUp", this.#log.lastSeq());
  }
}
