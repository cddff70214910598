import type { Job } from "../durable/alarm-loop.ts";
import { backoffMs } from "../durable/retry.ts";
import type { Store } from "../durable/store.ts";
import type { App } from "../types/app.ts";
import type { Notice, Problem } from "../types/event.ts";

export const REPORTER_TABLES = ["CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL)"];

/** A notice's id lets the bus drop what it is sent twice. */
export type SentNotice = Notice & { id: string; at: number };

const BATCH = 100;
/** A quick turn ends within this, and its event makes the hint needless. */
const HINT_DELAY = 300;

/** An object's line to the bus. Notices are stored with the change they tell of, so a bus that is down loses none. */
export class Reporter {
  #flushing: Promise<void> | undefined;
  #hintAt: number | undefined;
  /** Whether anyone followed the live stream at the last report. Unset until the bus knows this source. */
  #watched: boolean | undefined;

  constructor(
    private readonly store: Store,
    private readonly app: App,
    private readonly source: string,
  ) {
    this.#watched = store.get("watched");
  }

  emit(name: string, data: object, chain?: string[]): void {
    this.#push({ event: { name, data, chain } });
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
    for (const subject of Object.keys(this.#problems()).filter(matches)) this.close(subject, ending);
  }

  /** An unfinished message changed. True if that makes a report due: only while someone follows the live stream. */
  hint(): boolean {
    if (this.#hintAt !== undefined || !this.#watched) return false;
    this.#hintAt = Date.now() + HINT_DELAY;
    return true;
  }

  watch(): void {
    if (this.isKnownToBus()) this.#setWatched(true);
  }

  isKnownToBus(): boolean {
    return this.#watched !== undefined;
  }

  /** Lets the bus forget this source, if all has been said. */
  retire(): boolean {
    if (this.#hasNotices()) return false;
    this.#setWatched(undefined);
    return true;
  }

  /** When `flush` should next be called. */
  due(): number | undefined {
    if (!this.#hasNotices() && this.isKnownToBus()) return this.#hintAt;
    return this.store.get<{ due: number }>("busRetry")?.due ?? 0;
  }

  job(): Job | undefined {
    const due = this.due();
    return due === undefined ? undefined : { lane: "bus", due, requests: 1, run: () => this.#sendOnce() };
  }

  /** Sends a batch. A failure only moves `due`. */
  flush(): Promise<void> {
    return this.#sendOnce().catch(() => {});
  }

  #sendOnce(): Promise<void> {
    this.#flushing ??= this.#send().finally(() => {
      this.#flushing = undefined;
    });
    return this.#flushing;
  }

  async #send(): Promise<void> {
    const { store } = this;
    const rows = store.all<{ seq: number; notice: string }>("SELECT * FROM notices ORDER BY seq LIMIT ?", BATCH);
    const notices = rows.map(({ notice }): SentNotice => JSON.parse(notice));
    this.#hintAt = undefined;
    const answer = await this.app
      .object("EventBus")
      .report(this.source, notices)
      .catch(() => undefined);
    if (!answer) {
      const failures = (store.get<{ failures: number }>("busRetry")?.failures ?? 0) + 1;
      return store.set("busRetry", { failures, due: Date.now() + backoffMs(failures) });
    }
    store.run("DELETE FROM notices WHERE seq <= ?", rows.at(-1)?.seq ?? 0);
    store.set("busRetry", undefined);
    this.#setWatched(answer.watched);
  }

  #setWatched(watched: boolean | undefined): void {
    if (watched !== this.#watched) this.store.set("watched", watched);
    this.#watched = watched;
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
