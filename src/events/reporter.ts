import type { Work } from "../durable/alarm-loop.ts";
import { Backoff } from "../durable/backoff.ts";
import type { Store } from "../platform/store.ts";
import type { App } from "../types/app.ts";
import type { Holdings, Listing, Notice, SentNotice } from "../types/event.ts";
import type { Problem } from "../types/problem.ts";
import type { Author, PostRef } from "../types/thread.ts";
import type { PauseCopy } from "./pause.ts";

/** The migrations that the store of any reporting object needs, by the version that brought them. */
export const REPORTER_V1 = ["CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL)"];
export const REPORTER_V2 = ["UPDATE meta SET key = 'followed' WHERE key = 'watched'"];

const BATCH = 100;
/** A quick turn ends within this, and its event says more than a report of activity would. */
const ACTIVITY_DELAY = 300;

/** Has whoever follows the live stream look again. Nothing is stored, so it may be lost. */
export function announceChange(app: App, source: string): void {
  const report = app.object("bus").takeReport(source, []);
  app.platform.waitUntil(report.catch(() => {}));
}

/** An object's line to the bus. Notices are stored with the change they tell of, so a bus that is down loses none. */
export class Reporter {
  readonly #backoff: Backoff;
  #sending: Promise<void> | undefined;
  #activityDue: number | undefined;
  /** Whether anyone followed the live stream at the last report. Unset until the bus knows this source. */
  #isFollowed: boolean | undefined;
  /** What the bus was last told of the holdings. */
  #told: string | undefined;
  #hasToldOfBacklog = false;

  /** Only a session has `holdings`, and a `pause` of which each answer tells. */
  constructor(
    private readonly store: Store,
    private readonly app: App,
    private readonly source: string,
    private readonly holdings?: () => Holdings,
    private readonly pause?: PauseCopy,
  ) {
    this.#backoff = new Backoff(store, "busRetry");
    this.#isFollowed = store.get("followed");
  }

  emit(name: string, data: object, chain?: string[], listing?: Listing): void {
    this.#push({ event: { name, data, chain, listing } });
  }

  /** A message that had ended is retried or dismissed. */
  reopen(messageId: string): void {
    this.#push({ reopened: messageId });
  }

  /** The owner's answers to this post are to come to its author. */
  notePost(posted: PostRef & Author): void {
    this.#push({ posted });
  }

  /** A problem stays open until `close`, except a death: the bus closes that at the subject's next success. */
  open(problem: Problem): void {
    const redacted = { ...problem, cause: this.app.config.redact(problem.cause) };
    const open = this.#problems();
    const fault = `${problem.kind} ${problem.code}`;
    if (problem.kind === "dead") this.#push({ opened: redacted });
    else if (open[problem.subject] !== fault) this.#push({ opened: redacted }, { ...open, [problem.subject]: fault });
  }

  /** A problem also ends when nothing waits for its subject any more, which is no recovery. */
  close(subject: string, { isMended } = { isMended: true }): void {
    const { [subject]: fault, ...others } = this.#problems();
    if (fault) this.#push({ closed: subject, isMended }, others);
  }

  closeAll(matches: (subject: string) => boolean, ending?: { isMended: boolean }): void {
    for (const subject of this.subjects().filter(matches)) this.close(subject, ending);
  }

  /** Of the problems that are open. */
  subjects(): string[] {
    return Object.keys(this.#problems());
  }

  /** An unfinished message changed. True if no look at that was due yet. */
  noteActivity(): boolean {
    if (this.#activityDue !== undefined) return false;
    this.#activityDue = Date.now() + ACTIVITY_DELAY;
    return true;
  }

  /** False while a long queue only grows, and no one is looking. */
  wantsEachMessage(): boolean {
    return !this.#hasToldOfBacklog || Boolean(this.#isFollowed) || this.subjects().length > 0;
  }

  /** Someone has begun to follow the live stream. A long queue may have grown unreported until now. */
  async announceActivity(): Promise<void> {
    if (!this.isKnownToBus()) return;
    const holdings = this.holdings?.();
    if (holdings && gistOf(holdings) !== this.#told) await this.send();
    this.#setFollowed(true);
  }

  isKnownToBus(): boolean {
    return this.#isFollowed !== undefined;
  }

  hasNothingToSend(): boolean {
    return !this.#sending && !this.#hasNotices();
  }

  work(): Work | undefined {
    const run = (): Promise<void> => this.send();
    const retryAt = this.#backoff.due();
    if (retryAt !== undefined || this.#hasNotices() || (this.holdings && !this.isKnownToBus()))
      return { lane: "bus", due: retryAt ?? 0, run };
    return this.#activityDue === undefined
      ? undefined
      : { lane: "bus", due: this.#activityDue, mayRunEarly: true, run };
  }

  /** Sends a batch, or joins the sending that is under way. */
  send(): Promise<void> {
    this.#sending ??= this.#sendBatch().finally(() => {
      this.#sending = undefined;
    });
    return this.#sending;
  }

  /** False if the bus did not take them all. */
  async sendAll(): Promise<boolean> {
    while (this.#hasNotices()) {
      await this.send();
      if (this.#backoff.due() !== undefined) return false;
    }
    return true;
  }

  async #sendBatch(): Promise<void> {
    const { store } = this;
    const rows = store.all<{ seq: number; notice: string }>("SELECT * FROM notices ORDER BY seq LIMIT ?", BATCH);
    const notices = rows.map(({ notice }): SentNotice => JSON.parse(notice));
    this.#activityDue = undefined;
    const holdings = this.holdings?.();
    const telling = holdings && gistOf(holdings);
    const isOld = telling === this.#told && this.#isFollowed === false;
    if (notices.length === 0 && isOld) return this.#backoff.clear();

    this.#told = undefined;
    const { meter } = this.app.platform;
    // A count costs the bus a row, so it waits for a report that has something to store.
    const used = notices.length > 0 ? meter?.take() : undefined;
    const answer = await this.app
      .object("bus")
      .takeReport(this.source, notices, holdings, used)
      .catch(() => undefined);
    if (!answer) {
      meter?.add(used);
      return this.#backoff.failed();
    }
    this.#told = telling;
    this.#hasToldOfBacklog = holdings !== undefined && holdings.unfinished > holdings.newest.length;
    store.run("DELETE FROM notices WHERE seq <= ?", rows.at(-1)?.seq ?? 0);
    this.#backoff.clear();
    if (answer.pause) this.pause?.take(answer.pause);
    this.#setFollowed(answer.isFollowed);
  }

  #setFollowed(isFollowed: boolean): void {
    if (isFollowed !== this.#isFollowed) this.store.set("followed", isFollowed);
    this.#isFollowed = isFollowed;
  }

  #hasNotices(): boolean {
    return this.store.first("SELECT 1 FROM notices LIMIT 1") !== undefined;
  }

  #problems(): Record<string, string> {
    return this.store.get("problems") ?? {};
  }

  #push(notice: Notice, problems?: Record<string, string>): void {
    const sent: SentNotice = { ...notice, id: crypto.randomUUID(), at: Date.now() };
    this.store.run("INSERT INTO notices (notice) VALUES (?)", JSON.stringify(sent));
    if (problems) this.store.set("problems", problems);
  }
}

/** What is worth a report when no one is looking. That a turn has ended and its reply is going out is not. */
const gistOf = ({ newest, ...rest }: Holdings): string =>
  JSON.stringify([
    rest,
    newest.map(({ id, status, error }) => [id, status === "replying" ? "running" : status, error]),
  ]);
