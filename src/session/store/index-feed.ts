import type { PauseCopy } from "../../events/pause.ts";
import type { Feed } from "../../events/reporter.ts";
import { DAY } from "../../lib/time.ts";
import type { Store } from "../../platform/store.ts";
import type { IndexEntry, ReportAnswer, SessionReport } from "../../types/event.ts";
import type { Inbox } from "./inbox.ts";
import { failedFor, type StoredMessage, summaryOf } from "./record.ts";

const BATCH = 500;
/** A quick turn ends within this delay, so it is reported only once. */
const DELAY = 300;

/** Messages older than the index are reported newest first, as the daily quota allows. */
export interface Backfill {
  before: number;
  due: number;
}

/** Keeps the bus's index of this session up to date. The table `unreported` lists changed messages. */
export class IndexFeed implements Feed {
  #due: number | undefined;
  /** Messages that changed since the last report was read. */
  readonly #changedSince = new Set<number>();
  #isRegistered: boolean;
  #backfill: Backfill | undefined;

  constructor(
    private readonly store: Store,
    private readonly inbox: Inbox,
    private readonly pause: PauseCopy,
    private readonly waiting: () => SessionReport["waiting"],
  ) {
    this.#isRegistered = store.get("registered") !== undefined;
    this.#backfill = store.get("backfill");
    if (this.#unreported().length > 0) this.#due = 0;
  }

  /** Whether the bus has this session on its list. */
  isRegistered(): boolean {
    return this.#isRegistered;
  }

  /** True if no report was due yet. */
  noteChange(seq: number): boolean {
    this.store.run("INSERT OR IGNORE INTO unreported VALUES (?)", seq);
    this.#changedSince.add(seq);
    const isFirst = this.#due === undefined;
    this.#due ??= Date.now() + DELAY;
    return isFirst;
  }

  due(): number | undefined {
    return this.#isRegistered ? (this.#due ?? this.#backfill?.due) : 0;
  }

  read(): ReturnType<Feed["read"]> {
    this.#changedSince.clear();
    const changed = this.#unreported();
    const old = this.#backfill && this.#backfill.due <= Date.now() ? this.#before(this.#backfill.before) : undefined;
    // Load one at a time, since a batch of large messages would not fit in memory.
    const entriesOf = (seqs: number[]): IndexEntry[] =>
      seqs.flatMap((seq) => this.inbox.select("seq = ?", seq).map((stored) => this.#entryOf(stored)));
    const report = {
      entries: entriesOf(changed),
      history: entriesOf(old?.toReversed() ?? []),
      waiting: this.waiting(),
    };
    return { report, sent: (answer) => this.#sent(answer, changed, old) };
  }

  #sent({ pause, isShortOfRows }: ReportAnswer, changed: number[], old?: number[]): void {
    const reported = JSON.stringify(changed.filter((seq) => !this.#changedSince.has(seq)));
    this.store.run("DELETE FROM unreported WHERE seq IN (SELECT value FROM json_each(?))", reported);
    if (old && this.#backfill) {
      const before = isShortOfRows ? this.#backfill.before : old[BATCH - 1];
      // Cloudflare's quotas reset at 00:00 UTC.
      const due = isShortOfRows ? Math.ceil(Date.now() / DAY) * DAY : 0;
      const backfill = before === undefined ? undefined : { before, due };
      this.store.set("backfill", backfill);
      this.#backfill = backfill;
    }
    if (!this.#isRegistered) this.store.set("registered", true);
    this.#isRegistered = true;
    this.pause.take(pause);
    this.#due = changed.length === BATCH ? 0 : this.#changedSince.size > 0 ? Date.now() + DELAY : undefined;
  }

  #entryOf(stored: StoredMessage): IndexEntry {
    const { status, endedAt, progress } = stored;
    const { digestOf } = progress.run;
    return {
      summary: summaryOf(stored),
      endedAt,
      isPosted: progress.delivery.deliveries.some(({ status }) => status === "sent"),
      // Digest members share the failure of their first message.
      subjects: status === "dead" ? failedFor((digestOf && this.inbox.get(digestOf)) || stored) : undefined,
    };
  }

  #unreported(): number[] {
    return this.store
      .all<{ seq: number }>("SELECT seq FROM unreported ORDER BY seq LIMIT ?", BATCH)
      .map(({ seq }) => seq);
  }

  #before(before: number): number[] {
    const query = "SELECT seq FROM messages WHERE seq < ? ORDER BY seq DESC LIMIT ?";
    return this.store.all<{ seq: number }>(query, before, BATCH).map(({ seq }) => seq);
  }
}
