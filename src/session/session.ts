import { withoutSecrets } from "../config/load.ts";
import type { Work } from "../durable/alarm-loop.ts";
import { AlarmLoop } from "../durable/alarm-loop.ts";
import { PauseCopy } from "../events/pause.ts";
import { Reporter } from "../events/reporter.ts";
import { sourceOf } from "../events/sources.ts";
import { RouseError } from "../lib/errors.ts";
import { DAY, SECOND } from "../lib/time.ts";
import { withTimeout } from "../lib/timeout.ts";
import { Store } from "../platform/store.ts";
import type { ObjectHooks, ObjectHost } from "../platform/types.ts";
import type { App } from "../types/app.ts";
import type { DumpPage } from "../types/backup.ts";
import type { Decision } from "../types/decision.ts";
import type { Choice, Envelope, MessageAction, MessagePage, MessageView, Status } from "../types/message.ts";
import type { Batch, ListQuery, Range, Revision, SessionObject } from "../types/objects.ts";
import type { PauseState } from "../types/pause.ts";
import { isAbout } from "../types/subject.ts";
import { Actions } from "./actions.ts";
import { SessionBackup } from "./backup.ts";
import type { SessionContext } from "./context.ts";
import { GateClient } from "./gate-client.ts";
import { Redirects } from "./reply/redirects.ts";
import { Replies } from "./reply/replies.ts";
import { saveJobChange } from "./routing.ts";
import { Inbox } from "./store/inbox.ts";
import { IndexFeed } from "./store/index-feed.ts";
import { abridged, listMessages, readMessage } from "./store/listing.ts";
import { sessionMigrations } from "./store/migrations.ts";
import { rangeOf } from "./store/ranges.ts";
import { Space } from "./store/space.ts";
import { States } from "./store/states.ts";
import { Steps, stepView } from "./store/steps.ts";
import { APPROVALS_SUBJECT, Asking } from "./turn/asking.ts";
import { conversationIn, startConversation } from "./turn/conversation.ts";
import { Outcomes } from "./turn/outcomes.ts";
import { TURN_LANE, Turns } from "./turn/turns.ts";

const BULK_BATCH = 200;
const REGISTER_TIMEOUT = SECOND;

/** One conversation: its messages are stored, then answered one at a time, and the replies sent. */
export class Session implements SessionObject, ObjectHooks {
  readonly #context: SessionContext;
  readonly #replies: Replies;
  readonly #asking: Asking;
  readonly #turns: Turns;
  readonly #actions: Actions;
  readonly #redirects: Redirects;
  readonly #space: Space;
  readonly #pause: PauseCopy;
  /** Whether a new session has waited for the bus to say if Rouse is paused. */
  #hasWaitedForBus = false;
  #isFollowedUp = false;

  constructor(
    private readonly host: ObjectHost,
    app: App,
  ) {
    const store = new Store(host.sql, sessionMigrations(app.config));
    const inbox = new Inbox(store);
    this.#pause = new PauseCopy(store);
    const feed = new IndexFeed(store, inbox, this.#pause, () => this.#waiting());
    const reporter = new Reporter(store, app, sourceOf(host.name), feed);
    const loop = new AlarmLoop(host, app.config, () => this.#work());
    this.#context = {
      app,
      store,
      inbox,
      reporter,
      feed,
      loop,
      pause: this.#pause,
      gates: new GateClient(app, host.name),
      states: new States(inbox, reporter, feed, app.config.timezone),
      steps: new Steps(store),
    };
    this.#replies = new Replies(this.#context);
    this.#space = new Space(host, this.#context, this.#replies);
    this.#asking = new Asking(this.#context);
    this.#turns = new Turns(this.#context, new Outcomes(this.#context, this.#replies, this.#asking));
    this.#actions = new Actions(this.#context, this.#turns, this.#replies, this.#asking);
    this.#redirects = new Redirects(this.#context, this.#replies);
  }

  async accept(envelope: Envelope, raw: string): Promise<"accepted" | "duplicate"> {
    const { store, inbox, feed, loop } = this.#context;
    const { replaces } = envelope.handling;
    const refusal = this.#space.refusal(envelope);
    if (refusal && !inbox.get(envelope.message.id)) {
      await loop.schedule();
      throw refusal;
    }
    let isReportDue = false;
    const isNew = store.transaction(() => {
      const seq = inbox.add(envelope, raw);
      if (seq === undefined) return false;
      isReportDue = feed.noteChange(seq);
      if (replaces) this.#actions.withdraw({ messageId: replaces, reason: "replaced by a newer run" });
      return true;
    });
    // A running turn looks for the next message when it ends.
    if (!loop.isRunning(TURN_LANE) || isReportDue || replaces) await loop.schedule();
    if (!feed.isRegistered()) await this.#register();
    return isNew ? "accepted" : "duplicate";
  }

  async alarm(): Promise<void> {
    await this.#context.loop.alarm();
    this.#prune();
  }

  async wake(): Promise<void> {
    this.#context.gates.noteWake();
    this.#turns.wakeAll();
    this.#replies.wake();
    await this.#context.loop.schedule();
  }

  async wakeLine(gate: string, line: string): Promise<boolean> {
    const { gates, loop } = this.#context;
    // Resuming will wake the session.
    if (this.#pause.isOn()) return false;
    gates.noteWake(gate);
    const isWaiting = isAbout(gate, "channel") ? this.#replies.wake(gate) : this.#turns.wake({ gate, line });
    // Always set the alarm: the gate now forgets a post that quiet hours delay.
    await loop.recover();
    return isWaiting;
  }

  async visit(): Promise<boolean> {
    const { inbox, reporter, feed, loop } = this.#context;
    this.#prune();
    this.#space.review();
    if (!inbox.isEmpty() || !reporter.hasNothingToSend() || !loop.isIdle()) {
      await Promise.all([loop.recover(), this.#wakeIfForgotten(), this.#asking.remindDesk()]);
      return true;
    }
    // An unregistered session was created by this visit. If erased, the next visit would create it again.
    if (feed.isRegistered()) await this.#erase();
    return false;
  }

  async report(): Promise<void> {
    await this.#context.reporter.sendAll();
    await this.#context.loop.recover();
  }

  async takePause(state: PauseState): Promise<void> {
    this.#pause.take(state);
    if (!this.#pause.isOn()) await this.wake();
  }

  dump(cursor?: string): Promise<DumpPage> {
    return new SessionBackup(this.#context, this.#replies, this.#turns).dump(cursor);
  }

  restore(records: string): Promise<number> {
    return new SessionBackup(this.#context, this.#replies, this.#turns).restore(records);
  }

  async revise(revision: Revision): Promise<void> {
    const { store, inbox, loop } = this.#context;
    if (inbox.isEmpty()) return;
    if ("reason" in revision) {
      store.transaction(() => this.#actions.withdraw(revision));
      return loop.schedule();
    }
    saveJobChange(store, revision);
    this.#redirects.startOver();
    await this.wake();
  }

  async takeDecision(messageId: string, approvalId: string, decision: Decision): Promise<void> {
    const { store, loop } = this.#context;
    const stored = this.#turns.latest(messageId);
    if (stored) store.transaction(() => this.#asking.take(stored, approvalId, decision));
    await loop.schedule();
  }

  reset(): void {
    const { inbox, store } = this.#context;
    if (inbox.isEmpty())
      throw new RouseError("no_session", "there is no such session", { status: 404, fix: "see `rouse sessions list`" });
    startConversation(store);
  }

  list(query: ListQuery): MessagePage {
    return listMessages(this.#context, query, rangeOf(this.#context.inbox, query.status));
  }

  count(status: Status): number {
    return this.#context.inbox.count(status, rangeOf(this.#context.inbox, status));
  }

  find(ids: string[]): MessageView[] {
    return ids.flatMap((id) => readMessage(this.#context, id, false) ?? []).map(abridged);
  }

  show(id: string): MessageView {
    const message = readMessage(this.#context, id);
    if (!message) throw new RouseError("not_found", `this session has no message "${id}"`, { status: 404 });
    const { app, steps } = this.#context;
    const views = steps.of(id).map(stepView);
    return { ...message, steps: withoutSecrets(app.config, views) };
  }

  async act(action: MessageAction, id: string, choice?: Choice): Promise<MessageView> {
    this.show(id);
    const refusal = this.#context.store.transaction(() => this.#actions.take(action, id, choice));
    if (refusal) throw refusal;
    const message = this.show(id);
    await this.#context.loop.schedule();
    return message;
  }

  async actOnAll(action: MessageAction, batch: Batch, choice?: Choice): Promise<{ count: number; next?: Range }> {
    const { inbox, store, loop } = this.#context;
    // The range is fixed at the first batch, so that a message that dies again is not retried twice.
    const { status, range = rangeOf(this.#context.inbox, status) } = batch;
    const found = inbox.inState(status, range, BULK_BATCH);
    store.transaction(() => {
      for (const { id } of found) this.#actions.take(action, id, choice);
    });
    const count = found.filter(({ id }) => inbox.get(id)?.status !== status).length;
    if (found.length > 0) await loop.schedule();
    const reached = found[BULK_BATCH - 1]?.seq;
    return { count, next: reached === undefined ? undefined : [reached + 1, range[1]] };
  }

  /** Keeps the conversation id, since an agent with its own history identifies the conversation by it. */
  async #erase(): Promise<void> {
    const conversation = conversationIn(this.#context.store);
    await this.host.erase();
    if (conversation)
      startConversation(new Store(this.host.sql, sessionMigrations(this.#context.app.config)), conversation);
  }

  /** Wakes the session if a gate has forgotten it. Asking also makes each gate restore a lost alarm. */
  async #wakeIfForgotten(): Promise<void> {
    const { gates } = this.#context;
    const expected = await Promise.all([
      ...this.#turns.waiting().map(({ line, progress }) => gates.isExpected(line, progress.run.tries)),
      ...this.#replies.heads().map((tries) => gates.isExpected("", tries)),
    ]);
    if (!expected.every(Boolean)) await this.wake();
  }

  /**
   * Only registered sessions are listed, exported and visited. So the first 200 waits until the bus knows the session,
   * or the scheduler has agreed to follow up.
   */
  async #register(): Promise<void> {
    const { app, reporter, feed } = this.#context;
    if (this.#isFollowedUp) return;
    await withTimeout(REGISTER_TIMEOUT, () => reporter.send()).catch(() => {});
    if (feed.isRegistered()) return;
    await app.object("scheduler").followUp(this.host.name);
    this.#isFollowedUp = true;
  }

  /** How many messages each open problem holds up. */
  #waiting(): Record<string, number> {
    const { inbox, reporter } = this.#context;
    const countFor = (subject: string): number => {
      if (subject === APPROVALS_SUBJECT) return inbox.count("asking", [0, inbox.lastSeq()]);
      return isAbout(subject, "channel") ? this.#replies.waiting(subject) : inbox.waiting();
    };
    return Object.fromEntries(reporter.subjects().map((subject) => [subject, countFor(subject)]));
  }

  #work(): (Work | undefined)[] {
    const { loop, reporter, feed } = this.#context;
    if (!feed.isRegistered() && !this.#hasWaitedForBus) return [{ lane: "bus", due: 0, run: () => this.#waitForBus() }];
    if (this.#pause.isOn()) return [this.#space.work(), ...this.#asking.work(), reporter.work()];
    // Redirects run first and alone, so that no later reply overtakes the replies being moved.
    const redirecting = this.#redirects.work();
    if (redirecting) return [redirecting];
    return [
      this.#space.work(),
      ...this.#replies.work(),
      ...this.#asking.work(),
      loop.isRunning(TURN_LANE) ? undefined : this.#turns.work(),
      reporter.work(),
    ];
  }

  /** Waits for a slow bus, but continues if the call fails, so that a broken bus blocks nothing. */
  async #waitForBus(): Promise<void> {
    await this.#context.reporter.send().catch(() => {});
    this.#hasWaitedForBus = true;
  }

  #prune(): void {
    this.#context.inbox.prune(Date.now() - this.#context.app.config.retentionDays * DAY);
  }
}
