import type { Ending } from "../events/endings.ts";
import type { Log } from "../events/log.ts";
import { dayIn, iso } from "../lib/time.ts";
import type { Store } from "../platform/store.ts";
import type { App } from "../types/app.ts";
import type { BusEvent, MessageEnded } from "../types/event.ts";
import type { LastResult, Stats } from "../types/status.ts";

type Sums = Omit<Stats, "unfinished">;

const ENDED = ["done", "silent", "skipped", "dead"] as const;
type Ended = (typeof ENDED)[number];
const NONE = { done: 0, silent: 0, skipped: 0, dead: 0, tokens: 0 };

const KEPT_DAYS = 30;
/** The totals are one row, so the names in it are capped; further ones are counted under `OTHER`. */
const MAX_NAMES = 500;
const OTHER = "(other)";

/** What has happened so far, by event, trigger and day. A summary of the log, which outlasts its events. */
export class Totals {
  constructor(
    private readonly app: App,
    private readonly store: Store,
    private readonly log: Log,
  ) {
    log.onRollUp(() => store.set("totals", this.#sums()));
  }

  stats(): Sums {
    return this.#sums();
  }

  /** A message counts by its present state. Its tokens stay counted, since they were spent. */
  takeBack(ending: Ending): void {
    const sums = this.#stored();
    for (const tally of talliesOf(sums, ending, this.app.config.timezone)) tally[ending.status as Ended]--;
    this.store.set("totals", sums);
  }

  #stored(): Sums {
    // The first release kept more in this row.
    const { events = {}, triggers = {}, days = [] } = this.store.get<Sums>("totals") ?? {};
    return { events, triggers, days };
  }

  #sums(): Sums {
    const sums = this.#stored();
    for (const event of this.log.recent()) addEvent(sums, event, this.app.config.timezone);
    return sums;
  }
}

function tallyOf<Tally>(table: Record<string, Tally>, name: string, empty: Tally): Tally {
  const key = Object.hasOwn(table, name) || Object.keys(table).length < MAX_NAMES ? name : OTHER;
  const tally = (Object.hasOwn(table, key) && table[key]) || empty;
  table[key] = tally;
  return tally;
}

function dayOf(totals: Sums, time: number, timezone: string): Sums["days"][number] {
  const date = dayIn(timezone, time);
  const known = totals.days.find(({ day }) => day === date);
  const day = known ?? { day: date, ...NONE, events: 0 };
  if (!known) totals.days = [...totals.days, day].sort((a, b) => (a.day < b.day ? -1 : 1)).slice(-KEPT_DAYS);
  return day;
}

type Counted = MessageEnded & Pick<Ending, "status" | "at">;

const resultOf = ({ status, at, sessionId, messageId, error }: Counted): LastResult => ({
  status,
  at: iso(at),
  sessionId,
  messageId,
  error,
});

/** Its trigger's, and its day's. Alerts and requests are Rouse's own words, and not among a day's messages. */
function talliesOf(totals: Sums, ending: Counted, timezone: string): [Sums["triggers"][string], ...Sums["days"]] {
  const own = tallyOf(totals.triggers, ending.trigger, { ...NONE, last: resultOf(ending) });
  return ["alert", "approval"].includes(ending.trigger) ? [own] : [own, dayOf(totals, ending.at, timezone)];
}

function addEvent(totals: Sums, event: BusEvent, timezone: string): void {
  const { name, data, timestamp } = event;
  const at = Date.parse(timestamp);
  const named = tallyOf(totals.events, name, { times: 0, count: 0 });
  named.times++;
  if (typeof data.count === "number" && Number.isFinite(named.count + data.count)) named.count += data.count;
  const day = dayOf(totals, at, timezone);
  day.events++;

  const status = ENDED.find((status) => name === `message:${status}`);
  if (!status) return;
  const ending = { ...(data as unknown as MessageEnded), status, at };
  const tallies = talliesOf(totals, ending, timezone);
  tallies[0].last = resultOf(ending);
  for (const tally of tallies) {
    tally[status]++;
    tally.tokens += ending.tokens;
  }
  for (const { costUsd } of Object.values(ending.spent ?? {})) {
    if (costUsd !== null) day.costUsd = (day.costUsd ?? 0) + costUsd;
  }
}
