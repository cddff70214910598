import { AlarmLoop } from "../durable/alarm-loop.ts";
import type { Backup } from "../durable/backup.ts";
import { checkOutsideEvent } from "../events/names.ts";
import { sessionsIn } from "../events/sources.ts";
import type { MarkedText } from "../lib/text.ts";
import { DAY } from "../lib/time.ts";
import type { BilledUsage } from "../platform/meter.ts";
import { Store } from "../platform/store.ts";
import type { ObjectHooks, ObjectHost } from "../platform/types.ts";
import type { App } from "../types/app.ts";
import type { DumpPage } from "../types/backup.ts";
import type { BusEvent, EventPage, ReportAnswer, SentNotice, SessionReport } from "../types/event.ts";
import type { MessagePage, MessageSummary, Status } from "../types/message.ts";
import type { BriefingQuery, BusObject, EventQuery, Health, MessageQuery } from "../types/objects.ts";
import type { PauseSpan, PauseState } from "../types/pause.ts";
import type { SessionPage, Stats } from "../types/status.ts";
import type { Author, PostRef, RecentPost } from "../types/thread.ts";
import type { UsageKey, UsageRow } from "../types/usage.ts";
import { busBackup } from "./backup.ts";
import { DayUse } from "./day-use.ts";
import { Deploys } from "./deploys.ts";
import { handlersIn } from "./handlers.ts";
import { Log, type Origin } from "./log.ts";
import { LogSpace } from "./log-space.ts";
import { MessageIndex } from "./messages/index.ts";
import { Queries } from "./messages/queries.ts";
import { Totals } from "./messages/totals.ts";
import { addUsage, pruneUsage, usageBy } from "./messages/usage.ts";
import { busMigrations } from "./migrations.ts";
import { newNotices } from "./notices.ts";
import { Pausing } from "./pausing.ts";
import { Posts } from "./posts.ts";
import { Alerts } from "./problems/alerts.ts";
import { Monitor } from "./problems/monitor.ts";
import { Problems } from "./problems/problems.ts";
import { recentPosts } from "./replies.ts";
import { SessionList } from "./session-list.ts";
import { Stream } from "./stream.ts";
import { type Subscriber, Subscribers } from "./subscribers.ts";

/** The bus's object. It only wires its parts together and delegates each call. */
export class EventBus implements BusObject, ObjectHooks {
  readonly #store: Store;
  readonly #log: Log;
  readonly #index: MessageIndex;
  readonly #queries: Queries;
  readonly #stream: Stream;
  readonly #problems: Problems;
  readonly #monitor: Monitor;
  readonly #space: LogSpace;
  readonly #totals: Totals;
  readonly #dayUse: DayUse;
  readonly #sessions: SessionList;
  readonly #deploys: Deploys;
  readonly #pausing: Pausing;
  readonly #backup: Backup;
  readonly #posts: Posts;
  readonly #loop: AlarmLoop;

  constructor(
    host: ObjectHost,
    private readonly app: App,
    triggers: Subscriber[],
  ) {
    const store = new Store(host.sql, busMigrations(app.config));
    const log = new Log(store);
    const handlers = (): Subscriber[] =>
      handlersIn(app.extensions.subscriptions ?? [], (name, data, chain) => this.#publish(name, data, { chain }));
    const subscribers = new Subscribers(
      app.config,
      store,
      log,
      () => [...triggers, ...handlers()],
      (subject, problem) => this.#commit(() => this.#monitor.subscriberTried(subject, problem)),
    );
    const problems = new Problems(store);
    const alerts = new Alerts(app, store, problems);
    this.#store = store;
    this.#log = log;
    this.#index = new MessageIndex(store);
    this.#stream = new Stream(host.sockets, log);
    this.#problems = problems;
    this.#monitor = new Monitor(app, log, problems, alerts, this.#index);
    this.#space = new LogSpace(host, app.config, this.#monitor);
    this.#totals = new Totals(app.config.timezone, store);
    log.onEvent((event, { day }) => this.#totals.addEvent(event, day));
    this.#sessions = new SessionList(app, store);
    this.#queries = new Queries(app, store, this.#index, this.#sessions);
    this.#dayUse = new DayUse(app, store, alerts, this.#sessions);
    this.#deploys = new Deploys(app, store, problems, this.#index);
    this.#posts = new Posts(store);
    this.#pausing = new Pausing(app, store, this.#sessions);
    this.#backup = busBackup(app.config, store, log);
    const fanOuts = [this.#deploys.waking, this.#pausing.notifying, this.#queries.backfill];
    this.#loop = new AlarmLoop(host, app.config, () => [
      ...alerts.work(),
      ...subscribers.work(),
      ...fanOuts.map((fanOut) => fanOut.work()),
    ]);
  }

  async publishOnce(key: string, name: string, data: object): Promise<BusEvent> {
    const known = this.#log.withKey(key);
    if (!known) return this.#publish(name, data, { key });
    await this.#loop.schedule();
    return known;
  }

  async receiveReport(source: string, notices: SentNotice[], report?: SessionReport): Promise<ReportAnswer> {
    const [session] = sessionsIn([source]);
    const hasEvent = notices.some((notice) => "event" in notice || "opened" in notice || "closed" in notice);
    const isShortOfRows = this.#dayUse.isShortOfRows();
    this.#commit(() => {
      if (report && !isShortOfRows) this.#index.update(report.history);
      this.#index.update(report?.entries ?? []);
      for (const notice of newNotices(this.#store, source, notices)) this.#take(source, notice);
      if (!session || !report) return;
      this.#sessions.noteReport(
        session,
        hasEvent ? "event" : Object.keys(report.waiting).length > 0 ? "none" : "change",
      );
      this.#problems.noteWaiting(source, report.waiting);
      if (report.entries.some(({ summary }) => summary.status === "skipped")) this.#monitor.closeDismissed();
    });
    if (!hasEvent && session) this.#stream.sendActivity(session);
    else if (!hasEvent) this.#stream.sendChange(source);
    await this.#loop.schedule();
    return { pause: this.pause(), isShortOfRows };
  }

  takeUse(used: BilledUsage): Promise<void> {
    this.#dayUse.add(used);
    return this.#loop.schedule();
  }

  pause(): PauseState {
    return this.#pausing.state();
  }

  pauses(): PauseSpan[] {
    return this.#pausing.spans();
  }

  async setPause(isPaused: boolean): Promise<boolean> {
    const notifying = this.#pausing.set(isPaused);
    this.#stream.sendChange("pause");
    return (await Promise.all([notifying, this.#loop.schedule()]))[0];
  }

  dump(cursor?: string): DumpPage {
    return this.#backup.dump(cursor);
  }

  restore(records: string): Promise<number> {
    return this.#backup.restore(records, this.#loop);
  }

  async tick(): Promise<void> {
    const cutoff = this.#cutoff();
    this.#commit(() => {
      this.#monitor.review();
      this.#log.prune(cutoff);
      this.#index.prune(cutoff);
      pruneUsage(this.#store, this.app.config.timezone);
      this.#posts.prune(cutoff);
      this.#space.review();
      this.#deploys.lookForDeploy();
    });
    await Promise.all([this.#loop.recover(), this.#sessions.visitSome()]);
    this.#dayUse.review();
  }

  alarm(): Promise<void> {
    return this.#loop.alarm();
  }

  connect(request: Request): Response {
    return this.#stream.accept(request);
  }

  events(query: EventQuery): EventPage {
    return this.#log.page(query);
  }

  recentPosts(channel: string, chat: string): RecentPost[] {
    return recentPosts(this.#log, channel, chat);
  }

  authorOf(post: PostRef): Author | undefined {
    return this.#posts.authorOf(post, this.#cutoff());
  }

  brief(query: BriefingQuery): Promise<MarkedText> {
    return this.#queries.brief(query);
  }

  async stats(): Promise<Stats> {
    await this.#queries.ready();
    return { ...this.#totals.read(), unfinished: this.#index.countUnfinished() };
  }

  usage(by: UsageKey, fromDay: string): UsageRow[] {
    return usageBy(this.#store, by, fromDay);
  }

  async health(): Promise<Health> {
    await this.#queries.ready();
    return {
      triggers: this.#totals.read().triggers,
      quotas: this.#dayUse.quotas(),
      problems: this.#monitor.views(),
      isAsking: this.#index.has("asking"),
      unfinished: this.#index.countUnfinished(),
      pausedAt: this.pause().pausedAt,
    };
  }

  sessions(after: string, limit: number): SessionPage {
    return this.#sessions.page(after, limit);
  }

  sessionsIn(status: Status, after: string, limit: number): Promise<string[]> {
    return this.#queries.sessionsIn(status, after, limit);
  }

  sessionsWith(messageId: string, limit: number): Promise<string[]> {
    return this.#queries.sessionsWith(messageId, limit);
  }

  latestSessions(limit: number): SessionPage {
    return { sessions: this.#sessions.latest(limit), nextCursor: null };
  }

  findMessages(query: MessageQuery): Promise<MessagePage<MessageSummary>> {
    return this.#queries.find(query);
  }

  newestMessages(limit: number): Promise<MessagePage<MessageSummary>> {
    return this.#queries.newest(limit);
  }

  catchUp(): Promise<void> {
    return this.#queries.catchUp();
  }

  #cutoff(): number {
    return Date.now() - this.app.config.retentionDays * DAY;
  }

  async #publish(name: string, data: object, origin: Pick<Origin, "key" | "chain">): Promise<BusEvent> {
    checkOutsideEvent(name, data);
    this.#space.check();
    const event = this.#commit(() => this.#log.append(name, data, { ...origin, at: Date.now() }));
    await this.#loop.schedule();
    return event;
  }

  #take(source: string, notice: SentNotice): void {
    const origin = { at: notice.at, notice: notice.id };
    if ("opened" in notice) this.#monitor.opened(notice.opened, source, origin);
    else if ("closed" in notice) this.#monitor.closed(notice.closed, source, origin, notice.isMended);
    else if ("posted" in notice) this.#posts.note(notice.posted, notice.at);
    else if ("reopened" in notice) this.#totals.count(notice.reopened, -1);
    else if ("spent" in notice) {
      for (const line of notice.spent) {
        this.#totals.addSpending(line);
        addUsage(this.#store, line);
      }
    } else {
      const { name, data, chain, day } = notice.event;
      this.#log.append(name, data, { ...origin, chain, day });
    }
  }

  #commit<Result>(work: () => Result): Result {
    return this.#stream.sendEventsOf(() => this.#store.transaction(() => this.#totals.batch(work)));
  }
}
