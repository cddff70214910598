import type { Log } from "../events/log.ts";
import { DAY, dayIn } from "../lib/time.ts";
import type { Store } from "../platform/store.ts";
import type { MessageEnded } from "../types/event.ts";
import type { UsageKey, UsageRow } from "../types/usage.ts";

const KEPT = 400 * DAY;
const AMOUNTS = ["turns", "unpricedTurns", "tokens", "inputTokens", "outputTokens", "costUsd"] as const;

type Amounts = Record<(typeof AMOUNTS)[number], number>;
type Line = Record<UsageKey, string> & Amounts;

/** What turns have used, by day, trigger and agent. A summary of the log, which outlasts its events. */
export class UsageBook {
  constructor(
    private readonly timezone: string,
    private readonly store: Store,
    private readonly log: Log,
  ) {
    log.onRollUp(() => {
      const sums = AMOUNTS.map((name) => `${name} = ${name} + excluded.${name}`).join();
      for (const [, line] of sumBy(this.#recent(), ({ day, trigger, agent }) => `${day} ${trigger} ${agent}`)) {
        const values = [line.day, line.trigger, line.agent, ...AMOUNTS.map((name) => line[name])];
        store.run(`INSERT INTO usage VALUES (${values.map(() => "?")}) ON CONFLICT DO UPDATE SET ${sums}`, ...values);
      }
      store.run("DELETE FROM usage WHERE day < ?", dayIn(timezone, Date.now() - KEPT));
    });
  }

  /** Days in their order; anything else with the most tokens first. */
  by(key: UsageKey, fromDay: string): UsageRow[] {
    const stored = this.store.all<Line>("SELECT * FROM usage WHERE day >= ?", fromDay);
    const lines = [...stored, ...this.#recent().filter(({ day }) => day >= fromDay)];
    const rows = [...sumBy(lines, (line) => line[key])].map(([key, { day, trigger, agent, ...amounts }]) => ({
      key,
      ...amounts,
      costUsd: amounts.unpricedTurns < amounts.turns ? Number(amounts.costUsd.toFixed(9)) : null,
    }));
    return rows.sort((a, b) => (key === "day" ? 0 : b.tokens - a.tokens) || (a.key < b.key ? -1 : 1));
  }

  #recent(): Line[] {
    return this.log.recent().flatMap(({ name, data, timestamp }) => {
      const { trigger, spent = {} } = name.startsWith("message:") ? (data as unknown as MessageEnded) : { trigger: "" };
      return Object.entries(spent).map(([agent, { costUsd, ...tokens }]) => {
        const day = dayIn(this.timezone, Date.parse(timestamp));
        return {
          day,
          trigger,
          agent,
          turns: 1,
          unpricedTurns: costUsd === null ? 1 : 0,
          ...tokens,
          costUsd: costUsd ?? 0,
        };
      });
    });
  }
}

function sumBy(lines: Line[], keyOf: (line: Line) => string): Map<string, Line> {
  const sums = new Map<string, Line>();
  for (const line of lines) {
    const sum = sums.get(keyOf(line));
    if (sum) for (const name of AMOUNTS) sum[name] += line[name];
    else sums.set(keyOf(line), { ...line });
  }
  return sums;
}
