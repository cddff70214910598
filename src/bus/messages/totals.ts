import { dayIn } from "../../lib/time.ts";
import type { Store } from "../../platform/store.ts";
import type { BusEvent, Counted, MessageEnded } from "../../types/event.ts";
import { ENDED, isOwnPost } from "../../types/message.ts";
import type { Stats } from "../../types/status.ts";
import type { UsageLine } from "../../types/usage.ts";

export type Sums = Omit<Stats, "unfinished">;
type Ended = "done" | "silent" | "skipped" | "dead";

const NONE = { done: 0, silent: 0, skipped: 0, dead: 0, tokens: 0 };
const KEPT_DAYS = 30;
/** The totals are one row, so the names in it are capped; further ones are counted under `OTHER`. */
const MAX_NAMES = 500;
const OTHER = "(other)";

/** What has happened so far, by event, trigger and day. A message counts by its present state, on the day it arrived. */
export class Totals {
  /** Loaded at the first change of a batch. */
  #changed: Sums | undefined;

  constructor(
    private readonly timezone: string,
    private readonly store: Store,
  ) {}

  read(): Sums {
    return this.store.get<Sums>("totals") ?? { events: {}, triggers: {}, days: [] };
  }

  /** Stores all the changes that `work` makes in one write. */
  batch<Result>(work: () => Result): Result {
    try {
      const result = work();
      if (this.#changed) this.store.set("totals", this.#changed);
      return result;
    } finally {
      this.#changed = undefined;
    }
  }

  /** `day` is the day on which the message arrived. */
  addEvent({ name, data, timestamp }: BusEvent, day?: string): void {
    const named = tallyOf(this.#sums().events, name, { times: 0, count: 0 });
    named.times++;
    if (typeof data.count === "number" && Number.isFinite(named.count + data.count)) named.count += data.count;
    const today = dayIn(this.timezone, Date.parse(timestamp));
    this.#day(today).events++;

    const status = ENDED.find((status) => name === `message:${status}`);
    if (!status) return;
    const { trigger, sessionId, messageId, error } = data as unknown as MessageEnded;
    this.#trigger(trigger).last = { status, at: timestamp, sessionId, messageId, error };
    this.count({ trigger, status, day: day ?? today }, 1);
  }

  /** Pass -1 to undo the count of a message that is retried or dismissed. */
  count({ trigger, status, day }: Counted, change: 1 | -1): void {
    for (const tally of [this.#trigger(trigger), ...(isOwnPost(trigger) ? [] : [this.#day(day)])])
      if (change > 0 || tally[status as Ended] > 0) tally[status as Ended] += change;
  }

  addSpending({ day, trigger, tokens, costUsd, turns, unpricedTurns }: UsageLine): void {
    this.#trigger(trigger).tokens += tokens;
    const tally = this.#day(day);
    tally.tokens += tokens;
    if (costUsd > 0 || turns > unpricedTurns) tally.costUsd = (tally.costUsd ?? 0) + costUsd;
    if (unpricedTurns > 0) tally.unpricedTurns = (tally.unpricedTurns ?? 0) + unpricedTurns;
  }

  #sums(): Sums {
    this.#changed ??= this.read();
    return this.#changed;
  }

  #trigger(trigger: string): Sums["triggers"][string] {
    return tallyOf(this.#sums().triggers, trigger, { ...NONE });
  }

  #day(date: string): Sums["days"][number] {
    const sums = this.#sums();
    const known = sums.days.find(({ day }) => day === date);
    const day = known ?? { day: date, ...NONE, events: 0 };
    if (!known) sums.days = [...sums.days, day].sort((a, b) => (a.day < b.day ? -1 : 1)).slice(-KEPT_DAYS);
    return day;
  }
}

function tallyOf<Tally>(table: Record<string, Tally>, name: string, empty: Tally): Tally {
  const key = Object.hasOwn(table, name) || Object.keys(table).length < MAX_NAMES ? name : OTHER;
  const tally = (Object.hasOwn(table, key) && table[key]) || empty;
  table[key] = tally;
  return tally;
}
