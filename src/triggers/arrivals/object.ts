import type { Work } from "../../durable/alarm-loop.ts";
import { AlarmLoop } from "../../durable/alarm-loop.ts";
import type { Backup } from "../../durable/backup.ts";
import { Reporter } from "../../events/reporter.ts";
import { DAY } from "../../lib/time.ts";
import { Store } from "../../platform/store.ts";
import type { ObjectHooks, ObjectHost } from "../../platform/types.ts";
import type { App } from "../../types/app.ts";
import type {
  ArrivalQuery,
  ArrivalRecord,
  ArrivalSummary,
  ArrivalsObject,
  MessageRef,
  StoredArrival,
} from "../../types/arrivals.ts";
import type { DumpPage } from "../../types/backup.ts";
import { outsideTriggers } from "../entries.ts";
import { TRIGGER_KINDS } from "../index.ts";
import { arrivalsBackup } from "./backup.ts";
import { Counts } from "./counts.ts";
import { Shares } from "./shares.ts";
import { summarize } from "./summary.ts";
import { ARRIVAL_MIGRATIONS, Table } from "./table.ts";
import { Vigil } from "./vigil.ts";

/** The record of what the triggers heard. It is apart from the bus, so a storm of filtered events delays no alert. */
export class Arrivals implements ArrivalsObject, ObjectHooks {
  readonly #store: Store;
  readonly #table: Table;
  readonly #shares: Shares;
  readonly #counts: Counts;
  readonly #vigil: Vigil;
  readonly #loop: AlarmLoop;
  readonly #backup: Backup;

  constructor(host: ObjectHost, app: App) {
    const { config } = app;
    const store = new Store(host.sql, ARRIVAL_MIGRATIONS);
    const reporter = new Reporter(store, app, "arrivals");
    const hearing = outsideTriggers(config, TRIGGER_KINDS).filter(({ entry }) => entry.enabled && !entry.off);
    const keeping = hearing.filter(({ entry }) => entry.keepFiltered !== false).map(({ key }) => key);
    this.#store = store;
    this.#backup = arrivalsBackup(config, store);
    this.#table = new Table(store, Math.round(config.retentionDays * DAY));
    this.#shares = new Shares(store, keeping);
    this.#counts = new Counts(config, store, this.#table);
    this.#vigil = new Vigil(config, hearing, store, this.#table, reporter);
    this.#loop = new AlarmLoop(host, config, () => [this.#pruning(), this.#vigil.work(), reporter.work()]);
  }

  async record(records: ArrivalRecord[]): Promise<void> {
    this.#store.transaction(() => {
      for (const record of records) this.#take(record);
    });
    // Unlike `schedule`, this does not set the alarm again each time that the object has slept.
    await this.#loop.recover();
  }

  list(query: ArrivalQuery): { arrivals: StoredArrival[]; nextCursor: string | null } {
    const { rows, hasMore } = this.#table.page(query);
    const arrivals = rows.map((row) => this.#table.view(this.#counts.current(row), query.withPayloads));
    return { arrivals, nextCursor: (hasMore && arrivals.at(-1)?.id) || null };
  }

  find(id: number): StoredArrival | undefined {
    const row = this.#table.get(id);
    return row && this.#table.view(this.#counts.current(row), true);
  }

  noteReplay(id: number, message: MessageRef): void {
    this.#table.saveReplay(id, message);
  }

  dump(cursor?: string): DumpPage {
    return this.#backup.dump(cursor);
  }

  restore(records: string): Promise<number> {
    return this.#backup.restore(records, this.#loop);
  }

  summary(): ArrivalSummary {
    return summarize(this.#store, this.#table, this.#counts);
  }

  tick(): Promise<void> {
    this.#counts.saveRested();
    return this.#loop.runDue();
  }

  alarm(): Promise<void> {
    return this.#loop.alarm();
  }

  #take(record: ArrivalRecord): void {
    if (this.#table.has(record)) return;
    const { trigger, outcome, count, kept } = record;
    const hasRow = !count && (outcome === "accepted" || this.#shares.take(trigger, kept?.bytes ?? 0));
    if (hasRow) this.#table.add(record);
    else this.#counts.add(record);
    this.#vigil.note(record);
  }

  /** Once a day, since each alarm costs a row. */
  #pruning(): Work | undefined {
    const expiry = this.#table.firstExpiry();
    const run = async (): Promise<void> =>
      this.#store.transaction(() => {
        this.#vigil.catchUp();
        this.#shares.giveBack(this.#table.prune().filter(({ outcome }) => outcome === "filtered"));
      });
    return expiry === undefined ? undefined : { lane: "prune", due: Math.ceil(expiry / DAY) * DAY, run };
  }
}
