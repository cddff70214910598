import { parseDuration } from "../../lib/time.ts";
import { RELAY } from "../../types/destination.ts";
import type { UsageRow } from "../../types/usage.ts";
import type { Fate } from "./judge.ts";

interface Line {
  trigger: string;
  isFree: boolean;
  messages: { at: number; digestMs: number }[];
}

export interface Estimate {
  turns: number;
  turnsPerDay: number;
  /** Null when no turn's cost is known. */
  costUsdPerDay: number | null;
}

/** The turns that a config makes of the arrivals. */
export class Load {
  readonly #lines = new Map<string, Line>();

  add(trigger: string, at: number, { outcome, sessionId, agent, channels, digest }: Fate): void {
    if (outcome !== "accepted") return;
    // A digest folds only those that go the same way.
    const key = JSON.stringify([trigger, sessionId, agent, channels]);
    const line = this.#lines.get(key) ?? { trigger, isFree: agent === RELAY, messages: [] };
    line.messages.push({ at, digestMs: digest ? parseDuration(digest) : 0 });
    this.#lines.set(key, line);
  }

  /** A turn costs what its trigger's have cost, or else what all have. */
  estimate(usage: UsageRow[], days: number): Estimate {
    let turns = 0;
    let cost = 0;
    for (const line of this.#lines.values()) {
      const price = priceOf(usage.filter(({ key }) => key === line.trigger)) ?? priceOf(usage) ?? Number.NaN;
      const count = turnsIn(line);
      turns += count;
      if (!line.isFree) cost += count * price;
    }
    return { turns, turnsPerDay: turns / days, costUsdPerDay: Number.isNaN(cost) ? null : cost / days };
  }
}

function turnsIn({ messages }: Line): number {
  let turns = 0;
  let heldUntil = 0;
  for (const { at, digestMs } of messages.toSorted((a, b) => a.at - b.at)) {
    if (digestMs > 0 && at < heldUntil) continue;
    turns++;
    heldUntil = at + digestMs;
  }
  return turns;
}

function priceOf(usage: UsageRow[]): number | undefined {
  const priced = usage.filter(({ costUsd, tokens }) => costUsd !== null && tokens > 0);
  const turns = priced.reduce((sum, row) => sum + row.turns - row.unpricedTurns, 0);
  return turns > 0 ? priced.reduce((sum, { costUsd }) => sum + (costUsd ?? 0), 0) / turns : undefined;
}
