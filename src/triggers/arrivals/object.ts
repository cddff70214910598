import type { Work } from "../../durable/alarm-loop.ts";
import { AlarmLoop } from "../../durable/alarm-loop.ts";
import type { Backup } from "../../durable/backup.ts";
import { announceChange, Reporter } from "../../events/reporter.ts";
import { groupBy } from "../../lib/groups.ts";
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
import type { ChatReport, ChatStatus } from "../../types/listening.ts";
import type { ArrivalSearch, Maker, Match, OrderKind, OrdersInForce, StoredWatch } from "../../types/orders.ts";
import type { Trigger } from "../entries.ts";
import { ChatMonitor } from "../monitor/chats.ts";
import { TriggerMonitor } from "../monitor/monitor.ts";
import { Leases } from "../orders/cache.ts";
import { describePost, describeTriggers } from "../orders/describe.ts";
import { arrivalWithId, explainArrivals, explainOne } from "../orders/explain.ts";
import { Orders } from "../orders/orders.ts";
import { arrivalsBackup } from "./backup.ts";
import type { Counter } from "./counters.ts";
import { Counters } from "./counters.ts";
import { ARRIVAL_MIGRATIONS } from "./migrations.ts";
import { replay } from "./replay.ts";
import { seqAt } from "./seq.ts";
import { ArrivalTable } from "./table.ts";

/** The cap on each trigger's filtered arrivals. The bytes are spread evenly over the days of retention. */
const MAX_FILTERED_A_DAY = 2000;
const MAX_FILTERED_BYTES = 200_000_000;

/** Records what the triggers received, and holds the orders. It is apart from the bus, so a flood delays no alert. */
export class Arrivals implements ArrivalsObject, ObjectHooks {
  readonly #store: Store;
  readonly #table: ArrivalTable;
  readonly #counters: Counters;
  readonly #monitor: TriggerMonitor;
  readonly #chats: ChatMonitor;
  readonly #orders: Orders;
  readonly #leases = new Leases();
  readonly #loop: AlarmLoop;
  readonly #backup: Backup;
  readonly #maxBytesADay: number;

  constructor(
    host: ObjectHost,
    private readonly app: App,
  ) {
    const { config } = app;
    const store = new Store(host.sql, ARRIVAL_MIGRATIONS);
    const reporter = new Reporter(store, app, "arrivals");
    const enabled = (): Trigger[] => this.#orders.triggers().filter(({ entry }) => entry.enabled);
    this.#store = store;
    this.#table = new ArrivalTable(store, Math.round(config.retentionDays * DAY));
    this.#counters = new Counters(store);
    this.#orders = new Orders(app, store, this.#table, () => this.#monitor.setTriggers(enabled()));
    this.#monitor = new TriggerMonitor(app, enabled(), store, reporter);
    this.#chats = new ChatMonitor(config, store, reporter);
    this.#loop = new AlarmLoop(host, config, () => [
      this.#pruning(),
      this.#monitor.work(),
      ...this.#orders.work(),
      reporter.work(),
    ]);
    this.#backup = arrivalsBackup(config, store, this.#counters, this.#monitor, this.#orders.backupParts());
    this.#maxBytesADay = MAX_FILTERED_BYTES / config.retentionDays;
  }

  async record(records: ArrivalRecord[]): Promise<void> {
    if (!this.#isRepeat(records)) this.#store.transaction(() => this.#add(records));
    this.#announce();
    // Unlike `schedule`, this does not set the alarm again each time that the object has slept.
    await this.#loop.recover();
  }

  list(query: ArrivalQuery): { arrivals: StoredArrival[]; nextCursor: string | null } {
    return this.#table.page(query);
  }

  find(id: number): StoredArrival | undefined {
    return this.#table.find(id);
  }

  noteReplay(id: number, message: MessageRef): void {
    this.#table.saveReplay(id, message);
  }

  summary(): ArrivalSummary {
    this.#store.set("isSummaryRead", true);
    return this.#counters.summary();
  }

  noteChat(channel: string, report: ChatReport): Promise<void> {
    this.#chats.note(channel, report);
    return this.#loop.recover();
  }

  chats(): Record<string, ChatStatus> {
    return this.#chats.statuses();
  }

  ordersInForce(isolate: string): OrdersInForce {
    this.#leases.grant(isolate);
    return this.#orders.inForce();
  }

  noteMatches(matches: Match[]): Promise<void> {
    this.#orders.followups.noteMatches(matches);
    return this.#loop.recover();
  }

  storedWatches(): StoredWatch[] {
    return this.#orders.watches.entries();
  }

  listOrders(kind: OrderKind): object[] {
    return this.#orders[kind].list();
  }

  checkOrder(kind: OrderKind, input: object, by?: Maker): void {
    this.#orders[kind].read(input, by);
  }

  previewOrder(kind: OrderKind, input: object, by?: Maker): Promise<object> {
    return this.#orders[kind].preview(input, by);
  }

  async addOrder(kind: OrderKind, input: object, by?: Maker): Promise<object> {
    return this.#changed(kind, await this.#orders[kind].add(input, by));
  }

  async removeOrder(kind: OrderKind, id: string): Promise<object> {
    return this.#changed(kind, await this.#orders[kind].remove(id));
  }

  describeTriggers(trigger?: string): Promise<string> {
    return describeTriggers(this.#orders, trigger);
  }

  describePost(quoted: string): Promise<string | undefined> {
    return describePost(this.#orders, quoted);
  }

  explainArrivals(search: ArrivalSearch): Promise<string> {
    return explainArrivals(this.#orders, search);
  }

  async explainArrival(id: string): Promise<string> {
    return explainOne(this.#orders.app, await arrivalWithId(this.#orders, id));
  }

  async replayArrival(id: string): Promise<object> {
    return replay(this.#orders.app, await arrivalWithId(this.#orders, id), { force: true });
  }

  dump(cursor?: string): DumpPage {
    return this.#backup.dump(cursor);
  }

  restore(records: string): Promise<number> {
    return this.#backup.restore(records, this.#loop);
  }

  async tick(): Promise<void> {
    await Promise.all([this.#loop.runDue(), this.#orders.watches.tick()]);
  }

  alarm(): Promise<void> {
    return this.#loop.alarm();
  }

  /** Tells the live stream once for each reading of the summary, so that a flood that no one watches spares the bus. */
  #announce(): void {
    if (!this.#store.get("isSummaryRead")) return;
    this.#store.set("isSummaryRead", undefined);
    announceChange(this.app, "arrivals");
  }

  async #changed(kind: OrderKind, order: object): Promise<object> {
    await this.#loop.recover();
    announceChange(this.#orders.app, "orders");
    if (kind !== "watches") await this.#leases.expire();
    return order;
  }

  /** Detects a retried call. A batch is stored atomically, so checking its last record is enough. */
  #isRepeat(records: ArrivalRecord[]): boolean {
    const last = records.at(-1);
    return !last || this.#table.has(last.key, last.at) || this.#counters.endsWith(last.key, last.at);
  }

  #add(records: ArrivalRecord[]): void {
    const filtered = this.#withinCap(records.filter(({ outcome, count }) => outcome === "filtered" && !count));
    let seq = this.#table.lastSeq();
    const counted = records.map((record): Counter => {
      const { key, trigger, at, outcome, reason = null, count = 1 } = record;
      const isKept = outcome === "accepted" || filtered.has(record);
      seq = Math.max(seqAt(at), seq + 1);
      if (isKept) this.#table.add(seq, record);
      const bytes = isKept ? (record.kept?.bytes ?? 0) : 0;
      return { seq, key, trigger, at, outcome, reason, kept: Number(isKept), count, bytes };
    });
    this.#counters.add(counted);
    this.#monitor.note(records);
    this.#orders.followups.noteRefusals(records);
  }

  #withinCap(filtered: ArrivalRecord[]): Set<ArrivalRecord> {
    const fitting = new Set<ArrivalRecord>();
    for (const [trigger, records] of groupBy(filtered, (record) => record.trigger)) {
      let { count, bytes } = this.#counters.keptToday(trigger);
      for (const record of records) {
        const size = record.kept?.bytes ?? 0;
        if (count >= MAX_FILTERED_A_DAY || bytes + size > this.#maxBytesADay) continue;
        fitting.add(record);
        count += 1;
        bytes += size;
      }
    }
    return fitting;
  }

  /** Pruning runs once a day, since each alarm costs a row. */
  #pruning(): Work | undefined {
    const expiry = this.#table.firstExpiry();
    if (expiry === undefined) return undefined;
    return { lane: "prune", due: Math.ceil(expiry / DAY) * DAY, run: async () => this.#table.prune() };
  }
}
