import { DAY, HOUR, iso } from "../../lib/time.ts";
import type { Store } from "../../platform/store.ts";
import type { ArrivalSummary, Outcome } from "../../types/arrivals.ts";
import { seqAt } from "./seq.ts";

/** How many arrivals a trigger had in one hour, with one outcome and reason. */
export interface Counter {
  /** The number of its first arrival. */
  seq: number;
  /** `key` and `at` are those of its last arrival. */
  key: string;
  at: number;
  trigger: string;
  outcome: Outcome;
  reason: string | null;
  /** 1 if its arrivals have rows of their own. Otherwise the counter is listed in their place. */
  kept: number;
  count: number;
  bytes: number;
}

/** A reason can quote a payload, so a sender could otherwise make a counter for each delivery. */
const MAX_REASONS = 20;
const OTHER_REASONS = "other reasons";

const startOf = (span: number, time: number): number => time - (time % span);

/** Refusals that differ only in a number, such as the age of a timestamp, have the same reason. */
const gistOf = ({ outcome, reason }: Counter): string | null | undefined =>
  outcome === "refused" ? reason?.replace(/\d+/g, "") : reason;

/** Adds an arrival to the one of `counters` that it belongs to, or starts a new one. */
function countIn(counters: Counter[], one: Counter): Counter {
  const alike = counters.filter(
    ({ at, outcome, kept }) =>
      startOf(HOUR, at) === startOf(HOUR, one.at) && outcome === one.outcome && kept === one.kept,
  );
  const withReason = (wanted: Counter): Counter | undefined => alike.find((each) => gistOf(each) === gistOf(wanted));
  const next = alike.length < MAX_REASONS || withReason(one) ? { ...one } : { ...one, reason: OTHER_REASONS };
  const known = withReason(next);
  if (!known) {
    counters.push(next);
    return next;
  }
  const sums = { count: known.count + one.count, bytes: known.bytes + one.bytes };
  return Object.assign(known, next.at >= known.at && next, { seq: known.seq }, sums);
}

/** The hourly counters. The summary and the daily cap read these, and never the arrivals themselves. */
export class Counters {
  constructor(private readonly store: Store) {}

  /** Takes a counter for each arrival, and writes each stored counter once. */
  add(arrivals: Counter[]): void {
    const since = Math.min(...arrivals.map(({ at }) => startOf(HOUR, at)));
    for (const trigger of new Set(arrivals.map((each) => each.trigger))) {
      const query = "SELECT * FROM counters WHERE trigger = ? AND seq >= ?";
      const counters = this.store.all<Counter>(query, trigger, seqAt(since));
      const changed = arrivals.filter((each) => each.trigger === trigger).map((each) => countIn(counters, each));
      for (const counter of new Set(changed)) this.#save(counter);
    }
  }

  /** Whether the arrival with this key was the last that a counter took. */
  endsWith(key: string, at: number): boolean {
    return !!this.store.first("SELECT 1 FROM counters WHERE seq >= ? AND key = ?", seqAt(startOf(HOUR, at)), key);
  }

  /** A trigger's filtered arrivals that were kept today. The day is UTC's, by which Cloudflare counts. */
  keptToday(trigger: string): { count: number; bytes: number } {
    const query = `SELECT total(count) AS count, total(bytes) AS bytes FROM counters
      WHERE trigger = ? AND seq >= ? AND outcome = 'filtered' AND kept`;
    return this.store.first(query, trigger, seqAt(startOf(DAY, Date.now()))) ?? { count: 0, bytes: 0 };
  }

  summary(): ArrivalSummary {
    const since = seqAt(startOf(HOUR, Date.now() - DAY));
    const counters = this.store.all<Counter>("SELECT * FROM counters WHERE seq >= ?", since);
    const triggers: ArrivalSummary["triggers"] = {};
    for (const { trigger, outcome, count, at, reason } of counters.sort((a, b) => a.at - b.at)) {
      const known = triggers[trigger] ?? { accepted: 0, filtered: 0, refused: 0, lastReason: null };
      const lastReason = reason ?? known.lastReason;
      triggers[trigger] = { ...known, [outcome]: known[outcome] + count, lastAt: iso(at), lastReason };
    }
    return { triggers };
  }

  #save({ seq, key, trigger, at, outcome, reason, kept, count, bytes }: Counter): void {
    this.store.run(
      `INSERT INTO counters VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)
       ON CONFLICT DO UPDATE SET key = ?2, at = ?4, reason = ?6, count = ?8, bytes = ?9`,
      ...[seq, key, trigger, at, outcome, reason, kept, count, bytes],
    );
  }
}
