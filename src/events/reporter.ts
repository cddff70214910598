import type { Work } from "../durable/alarm-loop.ts";
import { Backoff } from "../durable/backoff.ts";
import { RouseError } from "../lib/errors.ts";
import { checksum } from "../lib/text.ts";
import { SECOND } from "../lib/time.ts";
import type { Store } from "../platform/store.ts";
import type { App } from "../types/app.ts";
import type { Notice, ReportAnswer, SentNotice, SessionReport } from "../types/event.ts";
import type { Problem } from "../types/problem.ts";

/** The migrations that the store of any reporting object needs, by the version that brought them. */
export const REPORTER_V1 = ["CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL)"];
export const REPORTER_V2 = ["UPDATE meta SET key = 'followed' WHERE key = 'watched'"];

const BATCH = 100;
/** Bounds `sendAll` while more keeps coming. */
const MAX_BATCHES = 50;

/** What a session adds to its reports. */
export interface Feed {
  /** When it wants a report to be sent. Unset if it has nothing to say. */
  due(): number | undefined;
  /** `sent` is called once the bus has it. */
  read(): { report: SessionReport; sent(answer: ReportAnswer): void };
}

/** Makes clients of the live stream refresh. Nothing is stored, so it may be lost. */
export function announceChange(app: App, source: string): void {
  const report = app.object("bus").receiveReport(source, []);
  app.platform.waitUntil(report.catch(() => {}));
}

/** Tells the bus what has happened in an object. Notices are stored with their change, so a bus that is down loses none. */
export class Reporter {
  readonly #backoff: Backoff;
  #sending: Promise<void> | undefined;
  /** How many notices cannot wait for the feed's next report. After a restart, assume that some cannot. */
  #urgent = 1;

  constructor(
    private readonly store: Store,
    private readonly app: App,
    private readonly source: string,
    private readonly feed?: Feed,
  ) {
    this.#backoff = new Backoff(store, "busRetry");
  }

  emit(name: string, data: object, chain?: string[]): void {
    this.tell({ event: { name, data, chain } });
  }

  tell(notice: Notice): void {
    const sent: SentNotice = { ...notice, id: crypto.randomUUID(), at: Date.now() };
    this.store.run("INSERT INTO notices (notice) VALUES (?)", JSON.stringify(sent));
    if (!("spent" in notice)) this.#urgent++;
  }

  /** A problem stays open until `close`. The bus closes a `dead` problem at the subject's next success. */
  open(problem: Problem): void {
    const opened = { ...problem, cause: this.app.config.redact(problem.cause) };
    const open = this.#problems();
    const fault = `${problem.kind} ${problem.code} ${checksum(opened.cause)}`;
    if (open[problem.subject] === fault) return;
    this.tell({ opened });
    if (problem.kind !== "dead") this.store.set("problems", { ...open, [problem.subject]: fault });
  }

  /** Pass `recovered: false` if the problem ends only because nothing waits for its subject any more. */
  close(subject: string, { recovered } = { recovered: true }): void {
    const { [subject]: fault, ...others } = this.#problems();
    if (!fault) return;
    this.tell({ closed: subject, isMended: recovered });
    this.store.set("problems", others);
  }

  closeAll(matches: (subject: string) => boolean, ending?: { recovered: boolean }): void {
    for (const subject of this.subjects().filter(matches)) this.close(subject, ending);
  }

  /** The subjects of the open problems. */
  subjects(): string[] {
    return Object.keys(this.#problems());
  }

  hasNothingToSend(): boolean {
    return !this.#sending && !this.#hasNotices();
  }

  work(): Work | undefined {
    const run = (): Promise<void> => this.send();
    const retryAt = this.#backoff.due();
    if (retryAt !== undefined || (this.#urgent > 0 && this.#hasNotices()))
      return { lane: "bus", due: retryAt ?? 0, run };
    const due = this.feed?.due();
    return due === undefined ? undefined : { lane: "bus", due, mayRunEarly: due < Date.now() + SECOND, run };
  }

  /** Sends a batch, or joins the sending that is under way. */
  send(): Promise<void> {
    this.#sending ??= this.#sendBatch().finally(() => {
      this.#sending = undefined;
    });
    return this.#sending;
  }

  /** Throws if the bus does not take it all. */
  async sendAll(): Promise<void> {
    const hasMore = (): boolean => this.#hasNotices() || (this.feed?.due() ?? Infinity) < Date.now() + SECOND;
    for (let left = MAX_BATCHES; left > 0 && hasMore(); left--) {
      await this.send();
      if (this.#backoff.due() !== undefined) throw busDown();
    }
  }

  async #sendBatch(): Promise<void> {
    const { store } = this;
    const rows = store.all<{ seq: number; notice: string }>("SELECT * FROM notices ORDER BY seq LIMIT ?", BATCH);
    const notices = rows.map(({ notice }): SentNotice => JSON.parse(notice));
    const fed = this.feed?.read();
    const urgent = this.#urgent;
    const answer = await this.app
      .object("bus")
      .receiveReport(this.source, notices, fed?.report)
      .catch(() => undefined);
    if (!answer) return this.#backoff.failed();
    store.transaction(() => {
      store.run("DELETE FROM notices WHERE seq <= ?", rows.at(-1)?.seq ?? 0);
      this.#backoff.clear();
      fed?.sent(answer);
    });
    if (rows.length < BATCH) this.#urgent -= urgent;
  }

  #hasNotices(): boolean {
    return this.store.first("SELECT 1 FROM notices LIMIT 1") !== undefined;
  }

  #problems(): Record<string, string> {
    return this.store.get("problems") ?? {};
  }
}

const busDown = (): RouseError =>
  new RouseError("bus_down", "the record of events cannot be reached", { status: 503, kind: "unavailable" });
