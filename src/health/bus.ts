import { AlarmLoop } from "../durable/alarm-loop.ts";
import { handlersIn } from "../events/handlers.ts";
import { Log } from "../events/log.ts";
import { checkOutsideEvent } from "../events/names.ts";
import { recentReplies } from "../events/replies.ts";
import { Sources, sessionsIn } from "../events/sources.ts";
import { Stream } from "../events/stream.ts";
import type { Subscriber } from "../events/subscribers.ts";
import { Subscribers } from "../events/subscribers.ts";
import { DAY } from "../lib/time.ts";
import { Store } from "../platform/store.ts";
import type { ObjectHooks, ObjectHost } from "../platform/types.ts";
import type { App } from "../types/app.ts";
import type { BusEvent, EventPage, SentNotice } from "../types/event.ts";
import type { BusObject, EventQuery, Health } from "../types/objects.ts";
import type { SessionPage, Stats } from "../types/status.ts";
import { Alerts } from "./alerts.ts";
import { BUS_MIGRATIONS } from "./migrations.ts";
import { Monitor } from "./monitor.ts";
import { Problems } from "./problems.ts";
import { Rounds } from "./rounds.ts";
import { SessionList } from "./session-list.ts";
import { Totals } from "./totals.ts";

/** The bus's object. It only connects the log to what follows it, and passes each call on. */
export class EventBus implements BusObject, ObjectHooks {
  readonly #store: Store;
  readonly #log: Log;
  readonly #sources: Sources;
  readonly #stream: Stream;
  readonly #problems: Problems;
  readonly #monitor: Monitor;
  readonly #totals: Totals;
  readonly #sessions: SessionList;
  readonly #rounds: Rounds;
  readonly #loop: AlarmLoop;

  constructor(
    host: ObjectHost,
    private readonly app: App,
    triggers: Subscriber[],
  ) {
    const store = new Store(host.sql, BUS_MIGRATIONS);
    const log = new Log(store);
    const handlers = (): Subscriber[] => handlersIn(app.extensions.subscriptions ?? [], this.publish.bind(this));
    const subscribers = new Subscribers(
      app.config,
      store,
      log,
      () => [...triggers, ...handlers()],
      (subject, problem) => this.#commit(() => this.#monitor.subscriberTried(subject, problem)),
    );
    const alerts = new Alerts(app, store, (problem) => this.#monitor.waitingFor(problem));
    this.#store = store;
    this.#log = log;
    this.#sources = new Sources(store, log);
    this.#stream = new Stream(host.sockets, log);
    this.#problems = new Problems(store);
    this.#monitor = new Monitor(app, log, this.#problems, alerts);
    this.#totals = new Totals(app, store, log, alerts);
    this.#sessions = new SessionList(store, log, this.#sources);
    this.#rounds = new Rounds(app, store, this.#sessions, this.#problems);
    this.#loop = new AlarmLoop(host, app.config, () => [...alerts.work(), ...subscribers.work()]);
  }

  async publish(name: string, data: object, chain?: string[]): Promise<BusEvent> {
    checkOutsideEvent(name, data);
    const event = this.#commit(() => this.#log.append(name, data, { at: Date.now(), chain }));
    await this.#loop.schedule();
    return event;
  }

  async takeReport(source: string, notices: SentNotice[]): Promise<{ isFollowed: boolean }> {
    const [session] = sessionsIn([source]);
    this.#commit(() => {
      if (session !== undefined) this.#sessions.heardFrom(session, { hasNews: notices.length > 0 });
      for (const notice of this.#sources.unseen(source, notices)) this.#take(source, notice);
    });
    if (session !== undefined && notices.length === 0) this.#stream.sendActivity(session);
    await this.#loop.schedule();
    return { isFollowed: this.#stream.isFollowed() };
  }

  async tick(): Promise<void> {
    const cutoff = Date.now() - this.app.config.retentionDays * DAY;
    this.#commit(() => {
      this.#monitor.forgetDeaths(cutoff);
      this.#log.prune(cutoff);
    });
    await Promise.all([this.#loop.recover(), this.#rounds.visit()]);
  }

  alarm(): Promise<void> {
    return this.#loop.alarm();
  }

  connect(request: Request): Response {
    const asked = this.activeSessions().map((id) => this.app.object("session", id).announceActivity());
    this.app.platform.waitUntil(Promise.allSettled(asked));
    return this.#stream.accept(request);
  }

  events(query: EventQuery): EventPage {
    return this.#log.page(query);
  }

  recentReplies(channel?: string): string[] {
    return recentReplies(this.#log, channel);
  }

  stats(): Stats {
    return this.#totals.stats();
  }

  async health(): Promise<Health> {
    return { ...this.#totals.health(), problems: await this.#monitor.views() };
  }

  sessions(after: string, limit: number): SessionPage {
    return this.#sessions.page(after, limit);
  }

  activeSessions(): string[] {
    return this.#sessions.active(this.#problems);
  }

  #take(source: string, notice: SentNotice): void {
    const origin = { at: notice.at, source, notice: notice.id };
    if ("opened" in notice) this.#monitor.opened(notice.opened, source, origin);
    else if ("closed" in notice) this.#monitor.closed(notice.closed, source, origin, notice.isMended);
    else this.#log.append(notice.event.name, notice.event.data, { ...origin, chain: notice.event.chain });
  }

  #commit<Result>(work: () => Result): Result {
    return this.#stream.sendEventsOf(() => this.#store.transaction(work));
  }
}
