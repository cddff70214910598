import { AlarmLoop } from "../durable/alarm-loop.ts";
import type { Backup } from "../durable/backup.ts";
import { Endings } from "../events/endings.ts";
import { handlersIn } from "../events/handlers.ts";
import type { Origin } from "../events/log.ts";
import { Log } from "../events/log.ts";
import { checkOutsideEvent } from "../events/names.ts";
import { postsIn } from "../events/replies.ts";
import { Sources, sessionsIn } from "../events/sources.ts";
import { Stream } from "../events/stream.ts";
import type { Subscriber } from "../events/subscribers.ts";
import { Subscribers } from "../events/subscribers.ts";
import type { MarkedText } from "../lib/text.ts";
import { DAY } from "../lib/time.ts";
import type { Used } from "../platform/meter.ts";
import { Store } from "../platform/store.ts";
import type { ObjectHooks, ObjectHost } from "../platform/types.ts";
import type { App } from "../types/app.ts";
import type { DumpPage } from "../types/backup.ts";
import type { BusEvent, EventPage, Holding, Holdings, SentNotice } from "../types/event.ts";
import type { MessagePage, MessageSummary } from "../types/message.ts";
import type { BriefingQuery, BusObject, EndingQuery, EventQuery, Health, Held, HeldQuery } from "../types/objects.ts";
import type { PauseSpan, PauseState } from "../types/pause.ts";
import type { SessionPage, Stats } from "../types/status.ts";
import type { Author, PostRef } from "../types/thread.ts";
import type { UsageKey, UsageRow } from "../types/usage.ts";
import { Alerts } from "./alerts.ts";
import { busBackup } from "./backup.ts";
import { Briefer } from "./briefer.ts";
import { Coverage } from "./coverage.ts";
import { DayUse } from "./day-use.ts";
import { Holders } from "./holders.ts";
import { LogSpace } from "./log-space.ts";
import { BUS_MIGRATIONS } from "./migrations.ts";
import { Monitor } from "./monitor.ts";
import { Pausing } from "./pausing.ts";
import { Posts } from "./posts.ts";
import { Problems } from "./problems.ts";
import { countWaiting, makeRound } from "./rounds.ts";
import { SessionList } from "./session-list.ts";
import { Totals } from "./totals.ts";
import { UsageBook } from "./usage.ts";
import { Waking } from "./waking.ts";

const TOLD_OF_FOLLOWER = 40;

/** The bus's object. It only connects the log to what follows it, and passes each call on. */
export class EventBus implements BusObject, ObjectHooks {
  readonly #store: Store;
  readonly #log: Log;
  readonly #endings: Endings;
  readonly #holders: Holders;
  readonly #sources: Sources;
  readonly #stream: Stream;
  readonly #problems: Problems;
  readonly #monitor: Monitor;
  readonly #space: LogSpace;
  readonly #totals: Totals;
  readonly #dayUse: DayUse;
  readonly #usage: UsageBook;
  readonly #sessions: SessionList;
  readonly #waking: Waking;
  readonly #pausing: Pausing;
  readonly #backup: Backup;
  readonly #posts: Posts;
  readonly #briefer: Briefer;
  readonly #loop: AlarmLoop;

  constructor(
    host: ObjectHost,
    private readonly app: App,
    triggers: Subscriber[],
  ) {
    const store = new Store(host.sql, BUS_MIGRATIONS);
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
    const alerts = new Alerts(app, store, (problem) => this.#countWaiting().then(() => problems.waitingFor(problem)));
    this.#store = store;
    this.#log = log;
    this.#endings = new Endings(store);
    this.#holders = new Holders(store);
    this.#sources = new Sources(store, log);
    this.#stream = new Stream(host.sockets, log);
    this.#problems = problems;
    this.#monitor = new Monitor(app, log, problems, alerts, this.#endings);
    this.#space = new LogSpace(host, app.config, this.#monitor);
    this.#totals = new Totals(app, store, log);
    this.#usage = new UsageBook(app.config.timezone, store, log);
    this.#sessions = new SessionList(store, log, this.#sources, problems, this.#holders, this.#endings);
    this.#dayUse = new DayUse(app, store, alerts, this.#sessions);
    this.#waking = new Waking(app, store, problems, this.#holders);
    this.#posts = new Posts(store);
    this.#pausing = new Pausing(app, store, this.#sessions);
    this.#backup = busBackup(app.config, store, log);
    this.#briefer = new Briefer(app, new Coverage(store, log, this.#endings), this.#endings, this.#holders);
    this.#loop = new AlarmLoop(host, app.config, () => [
      ...alerts.work(),
      ...subscribers.work(),
      this.#waking.work(),
      this.#pausing.work(),
    ]);
  }

  async publishOnce(key: string, name: string, data: object): Promise<BusEvent> {
    const known = this.#log.withKey(key);
    if (!known) return this.#publish(name, data, { key });
    await this.#loop.schedule();
    return known;
  }

  async takeReport(
    source: string,
    notices: SentNotice[],
    holdings?: Holdings,
    used?: Used,
  ): Promise<{ isFollowed: boolean; pause: PauseState }> {
    const [session] = sessionsIn([source]);
    this.#commit(() => {
      for (const notice of this.#sources.unseen(source, notices)) this.#take(source, notice);
      if (session && holdings) this.#sessions.heardFrom(session, holdings, { hasNotices: notices.length > 0 });
      if (used) this.#dayUse.add(used);
    });
    const isQuiet = notices.every((notice) => "reopened" in notice || "posted" in notice);
    if (isQuiet && session) this.#stream.sendActivity(session);
    else if (isQuiet) this.#stream.sendChange(source);
    await this.#loop.schedule();
    return { isFollowed: this.#stream.isFollowed(), pause: this.pause() };
  }

  takeUse(used: Used): Promise<void> {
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
    const telling = this.#pausing.set(isPaused);
    this.#stream.sendChange("pause");
    return (await Promise.all([telling, this.#loop.schedule()]))[0];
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
      this.#monitor.forgetDeaths(cutoff);
      this.#monitor.forgetSkills();
      this.#log.prune(cutoff);
      this.#posts.prune(cutoff);
      this.#space.review();
      this.#waking.lookForDeploy();
    });
    await Promise.all([this.#loop.recover(), makeRound(this.app, this.#sessions)]);
    this.#dayUse.review();
  }

  async alarm(): Promise<void> {
    await this.#loop.alarm();
    this.#dayUse.review();
  }

  connect(request: Request): Response {
    // An idle session learns that it is followed from the answer to its next report.
    const busy = this.#holders.page("unfinished", "", TOLD_OF_FOLLOWER);
    const asked = busy.map((id) => this.app.object("session", id).announceActivity());
    this.app.platform.waitUntil(Promise.allSettled(asked));
    return this.#stream.accept(request);
  }

  events(query: EventQuery): EventPage {
    return this.#log.page(query);
  }

  postsIn(channel: string, chat: string): string[] {
    return postsIn(this.#log, channel, chat);
  }

  authorOf(post: PostRef): Author | undefined {
    return this.#posts.authorOf(post, this.#cutoff());
  }

  brief(query: BriefingQuery): Promise<MarkedText> {
    return this.#briefer.brief(query);
  }

  stats(): Stats {
    return { ...this.#totals.stats(), unfinished: this.#holders.countUnfinished() };
  }

  usage(by: UsageKey, fromDay: string): UsageRow[] {
    return this.#usage.by(by, fromDay);
  }

  async health(untold?: Used): Promise<Health> {
    await this.#countWaiting();
    return {
      triggers: this.#totals.stats().triggers,
      quotas: this.#dayUse.quotas(untold),
      problems: this.#monitor.views(),
      isAsking: this.#holders.hasAsking(),
      pausedAt: this.pause().pausedAt,
    };
  }

  sessions(after: string, limit: number): SessionPage {
    return this.#sessions.page(after, limit);
  }

  sessionsHolding(holding: Holding, after: string, limit: number): string[] {
    return this.#sessions.holding(holding, after, limit);
  }

  sessionsWith(messageId: string, limit: number): string[] {
    return this.#sessions.having(messageId, limit);
  }

  latestSessions(limit: number): SessionPage {
    return { sessions: this.#sessions.latest(limit), nextCursor: null };
  }

  messages(query: EndingQuery, held: HeldQuery): { ended: MessagePage<MessageSummary>; held: Held[] } {
    return { ended: this.#endings.page(query), held: this.#holders.held(held) };
  }

  activeSessions(): string[] {
    return this.#sessions.active();
  }

  #cutoff(): number {
    return Date.now() - this.app.config.retentionDays * DAY;
  }

  #countWaiting(): Promise<unknown> {
    return countWaiting(this.app, this.#sessions, this.#problems);
  }

  async #publish(name: string, data: object, origin: Pick<Origin, "key" | "chain">): Promise<BusEvent> {
    checkOutsideEvent(name, data);
    this.#space.check();
    const event = this.#commit(() => this.#log.append(name, data, { ...origin, at: Date.now() }));
    await this.#loop.schedule();
    return event;
  }

  #take(source: string, notice: SentNotice): void {
    const origin = { at: notice.at, source, notice: notice.id };
    if ("opened" in notice) this.#monitor.opened(notice.opened, source, origin);
    else if ("closed" in notice) this.#monitor.closed(notice.closed, source, origin, notice.isMended);
    else if ("posted" in notice) this.#posts.note(notice.posted, notice.at);
    else if ("reopened" in notice) {
      const [session = ""] = sessionsIn([source]);
      for (const ending of this.#endings.makePast(session, notice.reopened)) this.#totals.takeBack(ending);
    } else {
      const { name, data, chain, listing } = notice.event;
      this.#log.append(name, data, { ...origin, chain, listing });
    }
  }

  #commit<Result>(work: () => Result): Result {
    return this.#stream.sendEventsOf(() => this.#store.transaction(work));
  }
}
