import type { Work } from "../durable/alarm-loop.ts";
import { AlarmLoop } from "../durable/alarm-loop.ts";
import { Reporter } from "../events/reporter.ts";
import { sourceOf } from "../events/sources.ts";
import { RouseError } from "../lib/errors.ts";
import { DAY, MINUTE } from "../lib/time.ts";
import { Store } from "../platform/store.ts";
import type { ObjectHooks, ObjectHost } from "../platform/types.ts";
import type { App } from "../types/app.ts";
import type { Envelope, MessageAction, MessagePage, MessageView, Status } from "../types/message.ts";
import type { ListQuery, Range, SessionObject } from "../types/objects.ts";
import { Actions } from "./actions.ts";
import type { SessionContext } from "./context.ts";
import { hasStatus, Inbox } from "./inbox.ts";
import { abridged, listMessages, readMessage } from "./listing.ts";
import { SESSION_MIGRATIONS } from "./migrations.ts";
import { Outbox } from "./outbox.ts";
import { States } from "./states.ts";
import { TURN_LANE, Turns } from "./turns.ts";

const MAX_WAITING = 100_000;
const BULK_BATCH = 200;

/** One conversation: its messages are stored, then answered one at a time, and the replies sent. */
export class Session implements SessionObject, ObjectHooks {
  readonly #context: SessionContext;
  readonly #outbox: Outbox;
  readonly #turns: Turns;
  readonly #actions: Actions;
  /** How many more messages are known to fit, which spares most arrivals the count. */
  #room = 0;

  constructor(host: ObjectHost, app: App) {
    const store = new Store(host.sql, SESSION_MIGRATIONS);
    const inbox = new Inbox(store);
    const reporter = new Reporter(store, app, sourceOf(host.name));
    const loop = new AlarmLoop(host, app.config, () => this.#work());
    this.#context = { app, store, inbox, reporter, loop, states: new States(inbox, reporter) };
    this.#outbox = new Outbox(this.#context);
    this.#turns = new Turns(this.#context, this.#outbox);
    this.#actions = new Actions(this.#context, this.#turns, this.#outbox);
  }

  async accept(envelope: Envelope, raw: string): Promise<"accepted" | "duplicate"> {
    const { store, inbox, reporter, loop } = this.#context;
    const { replaces } = envelope.handling;
    if (!replaces && !this.#hasRoom() && !inbox.get(envelope.message.id)) {
      throw new RouseError("session_full", `the session already has ${MAX_WAITING} waiting messages`, {
        status: 429,
        kind: "unavailable",
        retryAfterMs: MINUTE,
      });
    }
    const isNew = store.transaction(() => {
      const added = inbox.add(envelope, raw);
      if (added && replaces) this.#actions.replace(replaces);
      return added;
    });
    const isReportDue = isNew && reporter.noteActivity();
    // The bus can only replace a lost alarm of a session that it knows, so this does not wait for the alarm.
    if (!reporter.isKnownToBus()) reporter.send().catch(() => {});
    // A turn that is running looks for the next as it ends.
    if (!loop.isRunning(TURN_LANE) || isReportDue || replaces) await loop.schedule();
    return isNew ? "accepted" : "duplicate";
  }

  async alarm(): Promise<void> {
    await this.#context.loop.alarm();
    this.#prune();
  }

  async wake(): Promise<void> {
    this.#turns.wake();
    this.#outbox.wake();
    await this.#context.loop.schedule();
  }

  async sweep(): Promise<boolean> {
    const { inbox, reporter, loop } = this.#context;
    this.#prune();
    if (inbox.isEmpty() && reporter.retire()) return true;
    await loop.recover();
    return false;
  }

  announceActivity(): void {
    this.#context.reporter.announceActivity();
  }

  waiting(subject: string): number {
    return subject.startsWith("channel:") ? this.#outbox.waiting(subject) : this.#context.inbox.waiting();
  }

  list(query: ListQuery): MessagePage {
    return listMessages(this.#context, query, this.#rangeOf(query.status));
  }

  find(ids: string[]): MessageView[] {
    return ids.flatMap((id) => readMessage(this.#context.store, id, false) ?? []).map(abridged);
  }

  show(id: string): MessageView {
    const message = readMessage(this.#context.store, id);
    if (!message) throw new RouseError("not_found", `this session has no message "${id}"`, { status: 404 });
    return message;
  }

  async act(action: MessageAction, id: string): Promise<MessageView> {
    const { status } = this.show(id);
    if (!this.#context.store.transaction(() => this.#actions[action](id))) {
      const takes = action === "retry" ? "a dead or skipped" : "an unfinished";
      throw new RouseError("wrong_state", `${action} takes ${takes} message, and this one is ${status}`, {
        status: 409,
      });
    }
    const message = this.show(id);
    await this.#context.loop.schedule();
    return message;
  }

  async actOnAll(action: MessageAction, status: Status, range?: Range): Promise<{ count: number; next?: Range }> {
    const { inbox, store, loop } = this.#context;
    // The range ends where the session did at first, so that a message that dies again is not retried again.
    const [first, last] = range ?? this.#rangeOf(status);
    const { found: batch } = inbox.measure(
      0,
      `${hasStatus(status)} AND seq BETWEEN ? AND ? ORDER BY seq LIMIT ?`,
      status,
      first,
      last,
      BULK_BATCH,
    );
    store.transaction(() => {
      for (const { id } of batch) this.#actions[action](id);
    });
    const count = batch.filter(({ id }) => inbox.get(id)?.status !== status).length;
    await loop.schedule();
    const reached = batch[BULK_BATCH - 1]?.seq;
    return { count, next: reached === undefined ? undefined : [reached + 1, last] };
  }

  #hasRoom(): boolean {
    if (this.#room <= 0) this.#room = MAX_WAITING - this.#context.inbox.span() - this.#outbox.waiting();
    return this.#room-- > 0;
  }

  /** Where messages in this state can be, so that looking for them reads neither the backlog nor the past. */
  #rangeOf(status: ListQuery["status"]): Range {
    const { inbox } = this.#context;
    const last = inbox.lastSeq();
    const firstWaiting = inbox.firstWaitingSeq() ?? last + 1;
    if (status === "queued") return [firstWaiting, last];
    if (status === "running") return [firstWaiting, inbox.next()?.stored.seq ?? 0];
    if (status === "unfinished") return [Math.min(firstWaiting, inbox.firstReplyingSeq() ?? Infinity), last];
    return [0, last];
  }

  #work(): (Work | undefined)[] {
    const { loop, reporter } = this.#context;
    return [...this.#outbox.work(), loop.isRunning(TURN_LANE) ? undefined : this.#turns.work(), reporter.work()];
  }

  #prune(): void {
    this.#context.inbox.prune(Date.now() - this.#context.app.config.retentionDays * DAY);
  }
}
