import type { Work } from "../../durable/alarm-loop.ts";
import type { Part } from "../../durable/backup.ts";
import { queuePart } from "../../durable/backup.ts";
import { Outbox } from "../../durable/outbox.ts";
import { announceChange } from "../../events/reporter.ts";
import type { Store } from "../../platform/store.ts";
import type { App } from "../../types/app.ts";
import type { OrdersInForce, StoredWatch } from "../../types/orders.ts";
import type { ArrivalTable } from "../arrivals/table.ts";
import { outsideTriggers, storedTriggers, type Trigger } from "../entries.ts";
import { TRIGGER_KINDS } from "../index.ts";
import type { OrdersContext } from "./context.ts";
import { Deadlines } from "./deadlines.ts";
import { type FollowUp, FollowUps } from "./followups.ts";
import { Mutes } from "./mutes.ts";
import { postEnding } from "./post.ts";
import { Watches } from "./watches.ts";

type Call = { ended: FollowUp } | { watch: string };

/** Wires the three kinds of order into the arrivals object, where their previews find the stored arrivals. */
export class Orders implements OrdersContext {
  readonly watches: Watches;
  readonly mutes: Mutes;
  readonly followups: FollowUps;
  readonly #deadlines: Deadlines;
  readonly #outbox: Outbox<Call>;

  constructor(
    readonly app: App,
    readonly store: Store,
    readonly table: ArrivalTable,
    private readonly onTriggersChanged: () => void,
  ) {
    this.#outbox = new Outbox<Call>(app.config, store, "order_calls", {
      send: (call) => ("ended" in call ? postEnding(app, call.ended) : this.watches.sync(call.watch)),
    });
    this.watches = new Watches(this, (id) => this.#watchChanged(id));
    this.mutes = new Mutes(this);
    this.followups = new FollowUps(this, (ended) => {
      this.#outbox.push(`post ${ended.maker?.sessionId ?? ""}`, { ended });
      announceChange(this.app, "orders");
    });
    this.#deadlines = new Deadlines(this, this.followups);
    this.followups.noteTriggers();
  }

  readonly triggers = (): Trigger[] => [
    ...outsideTriggers(this.app.config, TRIGGER_KINDS),
    ...storedTriggers(this.watches.entries(), TRIGGER_KINDS),
  ];

  inForce(): OrdersInForce {
    const followups = this.followups.waiting().map(({ id, trigger, when, knownFields, since, createdAt, doubt }) => ({
      id,
      trigger,
      when,
      knownFields,
      since,
      createdAt,
      hasDoubt: !!doubt,
    }));
    return { mutes: this.mutes.stored.all(), followups };
  }

  work(): Work[] {
    return [...this.#outbox.sending(), ...this.#deadlines.work()];
  }

  backupParts(): Record<string, Part> {
    const watches = this.watches.stored.part();
    const takeWatch = (entry: StoredWatch): boolean => {
      const isNew = watches.take(entry);
      if (isNew) this.#watchChanged(entry.id);
      return isNew;
    };
    const hasEnded = (given: FollowUp, known: FollowUp): boolean =>
      given.createdAt === known.createdAt && known.state === "waiting" && given.state !== "waiting";
    return {
      watch: { ...watches, take: takeWatch },
      mute: this.mutes.stored.part(),
      followup: this.followups.stored.part(hasEnded),
      orderCall: queuePart(this.store, "order_calls"),
    };
  }

  #watchChanged(id: string): void {
    this.#outbox.push(`watch:${id}`, { watch: id });
    this.followups.noteTriggers();
    this.onTriggersChanged();
  }
}
