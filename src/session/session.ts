import type { Work } from "../durable/alarm-loop.ts";
import { AlarmLoop } from "../durable/alarm-loop.ts";
import { PauseCopy } from "../events/pause.ts";
import { Reporter } from "../events/reporter.ts";
import { sourceOf } from "../events/sources.ts";
import { RouseError } from "../lib/errors.ts";
import type { MarkedText } from "../lib/text.ts";
import { Store } from "../platform/store.ts";
import type { ObjectHooks, ObjectHost } from "../platform/types.ts";
import type { LateCost } from "../types/agent.ts";
import type { App } from "../types/app.ts";
import type { RequestPost } from "../types/approval.ts";
import type { DumpPage } from "../types/backup.ts";
import type { Command, CommandReach } from "../types/chat.ts";
import type { Decision } from "../types/decision.ts";
import type { Choice, Envelope, MessageAction, MessagePage, MessageView, Status } from "../types/message.ts";
import type { Batch, ListQuery, Range, Revision, SessionObject } from "../types/objects.ts";
import type { PauseState } from "../types/pause.ts";
import { isAbout } from "../types/subject.ts";
import type { PostRef } from "../types/thread.ts";
import { Actions } from "./actions.ts";
import { SessionBackup } from "./backup.ts";
import { Commands } from "./chat/commands.ts";
import { Delays } from "./chat/delays.ts";
import { ChatNotices, NOTICE_SESSION } from "./chat/notices.ts";
import type { SessionContext } from "./context.ts";
import { DeskClient } from "./desk-client.ts";
import { GateClient } from "./gate-client.ts";
import { Registration } from "./registration.ts";
import { Redirects } from "./reply/redirects.ts";
import { Replies } from "./reply/replies.ts";
import { requestPosts } from "./reply/request-posts.ts";
import { erase, prune } from "./retention.ts";
import { saveJobChange } from "./routing.ts";
import { type OpenScreen, Screening } from "./screening.ts";
import { Inbox } from "./store/inbox.ts";
import { IndexFeed } from "./store/index-feed.ts";
import { abridged, listMessages, readMessage, showMessage } from "./store/listing.ts";
import { sessionMigrations } from "./store/migrations.ts";
import { rangeOf } from "./store/ranges.ts";
import type { StoredMessage } from "./store/record.ts";
import { Space } from "./store/space.ts";
import { States } from "./store/states.ts";
import { Steps } from "./store/steps.ts";
import { Asking } from "./turn/asking.ts";
import { startConversation } from "./turn/conversation.ts";
import { Outcomes } from "./turn/outcomes.ts";
import { addLateCost } from "./turn/spending.ts";
import { TURN_LANE, Turns } from "./turn/turns.ts";
import { isForgotten, waitingCounts } from "./waiting.ts";

/** One conversation: its messages are stored, then answered one at a time, and the replies sent. */
export class Session implements SessionObject, ObjectHooks {
  readonly #context: SessionContext;
  readonly #replies: Replies;
  readonly #asking: Asking;
  readonly #turns: Turns;
  readonly #actions: Actions;
  readonly #screening: Screening;
  readonly #redirects: Redirects;
  readonly #space: Space;
  readonly #pause: PauseCopy;
  readonly #registration: Registration;
  readonly #delays: Delays;
  readonly #commands: Commands;

  constructor(
    private readonly host: ObjectHost,
    app: App,
    openScreen: OpenScreen,
  ) {
    const store = new Store(host.sql, sessionMigrations(app.config));
    const inbox = new Inbox(store);
    this.#pause = new PauseCopy(store);
    const feed = new IndexFeed(store, inbox, this.#pause, () => waitingCounts(this.#context, this.#replies));
    const reporter = new Reporter(store, app, sourceOf(host.name), feed);
    const loop = new AlarmLoop(host, app.config, () => this.#work());
    const steps = new Steps(store);
    const notices = new ChatNotices({ app, store, steps });
    this.#context = {
      app,
      store,
      inbox,
      reporter,
      feed,
      loop,
      pause: this.#pause,
      gates: new GateClient(app, host.name),
      desk: new DeskClient(app, store, reporter),
      states: new States(inbox, reporter, feed, notices, app.config.timezone),
      steps,
      notices,
    };
    this.#replies = new Replies(this.#context);
    this.#space = new Space(host, this.#context, this.#replies);
    this.#asking = new Asking(this.#context);
    this.#turns = new Turns(this.#context, new Outcomes(this.#context, this.#replies, this.#asking));
    this.#actions = new Actions(this.#context, this.#turns, this.#replies, this.#asking);
    this.#screening = new Screening(this.#context, this.#actions, openScreen);
    this.#redirects = new Redirects(this.#context, this.#replies);
    this.#registration = new Registration(this.#context, host.name);
    this.#delays = new Delays(this.#context, this.#turns, this.#actions);
    this.#commands = new Commands(this.#context, this.#turns, this.#actions);
  }

  async accept(envelope: Envelope, raw: string): Promise<"accepted" | "duplicate"> {
    const { store, inbox, feed, loop } = this.#context;
    const { replaces, trigger } = envelope.handling;
    const refusal = this.#space.refusal(envelope);
    if (refusal && !inbox.get(envelope.message.id)) {
      await loop.schedule();
      throw refusal;
    }
    let hasOtherWork = false;
    const isNew = store.transaction(() => {
      const seq = inbox.add(envelope, raw);
      if (seq === undefined) return false;
      hasOtherWork = feed.noteChange(seq);
      if (envelope.handling.heard && this.#screening.note(seq)) hasOtherWork = true;
      if (replaces) this.#actions.withdraw({ messageId: replaces, reason: "replaced by a newer run" });
      return true;
    });
    // A running turn looks for the next message when it ends. The owner is told of a long wait before that.
    if (!loop.isRunning(TURN_LANE) || hasOtherWork || replaces || trigger === "owner") await loop.schedule();
    await this.#registration.ensure();
    return isNew ? "accepted" : "duplicate";
  }

  async takeCommand(envelope: Envelope, answer: string, command?: Command): Promise<"accepted" | "duplicate"> {
    const status = this.#context.store.transaction(() => this.#commands.take(envelope, command, answer));
    await this.#context.loop.schedule();
    await this.#registration.ensure();
    return status;
  }

  commandReach(): CommandReach {
    return this.#commands.reach();
  }

  async alarm(): Promise<void> {
    this.#screening.resume();
    await this.#context.loop.alarm();
    prune(this.#context);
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
    if (this.#isPaused()) return false;
    gates.noteWake(gate);
    const isWaiting = isAbout(gate, "channel") ? this.#replies.wake(gate) : this.#turns.wake({ gate, line });
    // Always set the alarm: the gate now forgets a post that quiet hours delay.
    await loop.recover();
    return isWaiting;
  }

  async visit(): Promise<boolean> {
    const { inbox, reporter, feed, loop } = this.#context;
    prune(this.#context);
    this.#space.review();
    if (!inbox.isEmpty() || !reporter.hasNothingToSend() || !loop.isIdle()) {
      await Promise.all([loop.recover(), this.#wakeIfForgotten(), this.#asking.recover()]);
      return true;
    }
    // An unregistered session was created by this visit. If erased, the next visit would create it again.
    if (feed.isRegistered()) await erase(this.host, this.#context);
    return false;
  }

  async report(): Promise<void> {
    await this.#context.reporter.sendAll();
    await this.#context.loop.recover();
  }

  async takePause(state: PauseState): Promise<void> {
    this.#pause.take(state);
    await (this.#pause.isOn() ? this.#context.loop.schedule() : this.wake());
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
    await this.#change(messageId, (stored) => this.#asking.take(stored, approvalId, decision));
  }

  async takeCost(messageId: string, agent: string, cost: LateCost): Promise<void> {
    await this.#change(messageId, (stored) => addLateCost(this.#context, stored, agent, cost));
  }

  requestPosts(query: string | PostRef): RequestPost[] {
    return requestPosts(this.#context, query);
  }

  briefingOf(messageId: string): MarkedText | undefined {
    return this.#context.inbox.get(messageId)?.progress.turn.briefing;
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
    return showMessage(this.#context, id);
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
    const done = this.#actions.takeBatch(action, batch, choice);
    if (done.count > 0) await this.#context.loop.schedule();
    return done;
  }

  async actOnEach(action: MessageAction, status: Status, ids: string[], choice?: Choice): Promise<number> {
    const count = this.#actions.takeEach(action, status, ids, choice);
    if (count > 0) await this.#context.loop.schedule();
    return count;
  }

  /** Does nothing if the message is gone. */
  async #change(messageId: string, change: (stored: StoredMessage) => void): Promise<void> {
    const stored = this.#turns.latest(messageId);
    if (stored) this.#context.store.transaction(() => change(stored));
    await this.#context.loop.schedule();
  }

  async #wakeIfForgotten(): Promise<void> {
    if (await isForgotten(this.#context, this.#turns, this.#replies)) await this.wake();
  }

  #work(): (Work | undefined)[] {
    const { loop, reporter, notices, desk } = this.#context;
    const registering = this.#registration.work();
    if (registering) return [registering];
    const screening = this.#screening.work();
    const telling = [...notices.work(), this.#delays.work(), reporter.work()];
    if (this.#isPaused()) return [screening, this.#space.work(), ...desk.work(), ...telling];
    // Redirects run first and alone, so that no later reply overtakes the replies being moved.
    const redirecting = this.#redirects.work();
    if (redirecting) return [redirecting];
    return [
      this.#space.work(),
      ...this.#replies.work(),
      ...desk.work(),
      screening ?? (loop.isRunning(TURN_LANE) ? undefined : this.#turns.work()),
      // After the turn, which has already read its message and would overwrite a change to it.
      ...telling,
    ];
  }

  #isPaused(): boolean {
    return this.#pause.isOn() && this.host.name !== NOTICE_SESSION;
  }
}
