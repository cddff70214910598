import { type Job, Pump } from "../durable/alarm-loop.ts";
import { QUEUE_TABLES } from "../durable/queue.ts";
import { Store } from "../durable/store.ts";
import { REPORTER_TABLES, Reporter } from "../events/reporter.ts";
import { RouseError } from "../lib/errors.ts";
import { DAY, MINUTE } from "../lib/time.ts";
import type { ObjectHooks, ObjectHost } from "../platform/types.ts";
import type { App } from "../types/app.ts";
import type { Command, MessageView, Status } from "../types/message.ts";
import type { MessagePage } from "../types/status.ts";
import { Commands } from "./actions.ts";
import type { SessionParts } from "./context.ts";
import { hasStatus, INBOX_TABLES, Inbox } from "./inbox.ts";
import { abridged, type ListQuery, listMessages, type Range, readMessage } from "./listing.ts";
import { Outbox } from "./outbox.ts";
import type { Arrival } from "./record.ts";
import { Ledger } from "./states.ts";
import { TURN_LANE, Turns } from "./turns.ts";

const MAX_WAITING = 100_000;
const BULK_BATCH = 200;

/** One conversation: its messages are stored, then answered one at a time, and the replies sent. */
export class Session implements ObjectHooks {
  readonly #parts: SessionParts;
  readonly #outbox: Outbox;
  readonly #turns: Turns;
  readonly #commands: Commands;
  /** How many more messages are known to fit, which spares most arrivals the count. */
  #room = 0;

  constructor(host: ObjectHost, app: App) {
    const store = new Store(host.sql, [[...INBOX_TABLES, ...QUEUE_TABLES, ...REPORTER_TABLES]]);
    const inbox = new Inbox(store);
    const reporter = new Reporter(store, app, `session:${host.name}`);
    const pump = new Pump(host, () => this.#jobs());
    this.#parts = { app, store, inbox, reporter, pump, ledger: new Ledger(inbox, reporter) };
    this.#outbox = new Outbox(this.#parts);
    this.#turns = new Turns(this.#parts, this.#outbox);
    this.#commands = new Commands(this.#parts, this.#turns, this.#outbox);
  }

  async accept(arrival: Arrival, raw: string): Promise<"accepted" | "duplicate"> {
    const { store, inbox, reporter, pump } = this.#parts;
    const { replaces } = arrival.handling;
    if (!replaces && !this.#hasRoom() && !inbox.get(arrival.message.id)) {
      throw new RouseError("session_full", `the session already has ${MAX_WAITING} waiting messages`, {
        status: 429,
        kind: "unavailable",
        retryAfterMs: MINUTE,
      });
    }
    const isNew = store.transaction(() => {
      const added = inbox.add(arrival, raw);
      if (added && replaces) this.#commands.replace(replaces);
      return added;
    });
    const isHinted = isNew && reporter.hint();
    // The bus can only replace a lost alarm of a session that it knows, so this does not wait for the alarm.
    if (!reporter.isKnownToBus()) void reporter.flush();
    // A turn that is running looks for the next as it ends.
    if (!pump.isRunning(TURN_LANE) || isHinted || replaces) await pump.kick();
    return isNew ? "accepted" : "duplicate";
  }

  async alarm(): Promise<void> {
    await this.#parts.pump.alarm();
    this.#prune();
  }

  /** Ends every wait before a retry, because what was missing may be back. */
  async wake(): Promise<void> {
    this.#turns.wake();
    this.#outbox.wake();
    await this.#parts.pump.kick();
  }

  /** The bus's round: deletes what has expired and replaces a lost alarm. True if nothing is left here. */
  async sweep(): Promise<boolean> {
    const { inbox, reporter, pump } = this.#parts;
    this.#prune();
    if (inbox.isEmpty() && reporter.retire()) return true;
    await pump.recover();
    return false;
  }

  /** Someone follows the live stream, and wants to hear of unfinished messages too. */
  watch(): void {
    this.#parts.reporter.watch();
  }

  waiting(subject: string): number {
    return subject.startsWith("channel:") ? this.#outbox.waiting(subject) : this.#parts.inbox.waiting();
  }

  list(query: ListQuery): MessagePage {
    return listMessages(this.#parts, query, this.#rangeOf(query.status));
  }

  find(ids: string[]): MessageView[] {
    return ids.flatMap((id) => readMessage(this.#parts.store, id, false) ?? []).map(abridged);
  }

  show(id: string): MessageView {
    const message = readMessage(this.#parts.store, id);
    if (!message) throw new RouseError("not_found", `this session has no message "${id}"`, { status: 404 });
    return message;
  }

  async command(command: Command, id: string): Promise<MessageView> {
    const { status } = this.show(id);
    if (!this.#parts.store.transaction(() => this.#commands[command](id))) {
      const takes = command === "retry" ? "a dead or skipped" : "an unfinished";
      throw new RouseError("wrong_state", `${command} takes ${takes} message, and this one is ${status}`, {
        status: 409,
      });
    }
    const message = this.show(id);
    await this.#parts.pump.kick();
    return message;
  }

  /** Applies a command to a batch of the messages in one state, oldest first. `next` continues it. */
  async commandAll(command: Command, status: Status, range?: Range): Promise<{ count: number; next?: Range }> {
    const { inbox, store, pump } = this.#parts;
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
      for (const { id } of batch) this.#commands[command](id);
    });
    const count = batch.filter(({ id }) => inbox.get(id)?.status !== status).length;
    await pump.kick();
    const reached = batch[BULK_BATCH - 1]?.seq;
    return { count, next: reached === undefined ? undefined : [reached + 1, last] };
  }

  #hasRoom(): boolean {
    if (this.#room <= 0) this.#room = MAX_WAITING - this.#parts.inbox.span() - this.#outbox.waiting();
    return this.#room-- > 0;
  }

  /** Where messages in this state can be, so that looking for them reads neither the backlog nor the past. */
  #rangeOf(status: ListQuery["status"]): Range {
    const { inbox } = this.#parts;
    const last = inbox.lastSeq();
    const firstWaiting = inbox.firstWaitingSeq() ?? last + 1;
    if (status === "queued") return [firstWaiting, last];
    if (status === "running") return [firstWaiting, inbox.next()?.stored.seq ?? 0];
    if (status === "replying") return [this.#outbox.firstSeq() ?? last + 1, last];
    if (status === "unfinished") return [Math.min(firstWaiting, this.#outbox.firstSeq() ?? Infinity), last];
    return [0, last];
  }

  #jobs(): Job[] {
    const turn = this.#parts.pump.isRunning(TURN_LANE) ? undefined : this.#turns.job();
    return [...this.#outbox.jobs(), turn, this.#parts.reporter.job()].filter((job) => job !== undefined);
  }

  #prune(): void {
    this.#parts.inbox.prune(Date.now() - this.#parts.app.config.retentionDays * DAY);
  }
}
