import { parseDuration } from "../../lib/time.ts";
import type { Fate } from "./judge.ts";

interface Line {
  trigger: string;
  agent: string;
  messages: { at: number; digestMs: number }[];
}

export interface Estimate {
  turns: number;
  turnsPerDay: number;
  /** Null when the cost of any turn is not known. */
  costUsdPerDay: number | null;
}

/** The turns that a config makes of the arrivals. */
export class Load {
  readonly #lines = new Map<string, Line>();
  readonly #pairs = new Set<string>();

  add(trigger: string, at: number, { outcome, sessionId, agent = "", channels, digest }: Fate): void {
    if (outcome !== "accepted") return;
    // A digest folds only those that go the same way.
    const key = JSON.stringify([trigger, sessionId, agent, channels]);
    const line = this.#lines.get(key) ?? { trigger, agent, messages: [] };
    line.messages.push({ at, digestMs: digest ? parseDuration(digest) : 0 });
    this.#lines.set(key, line);
    this.#pairs.add(`${trigger} ${agent}`);
  }

  has(trigger: string, agent: string): boolean {
    return this.#pairs.has(`${trigger} ${agent}`);
  }

  estimate(priceOf: (trigger: string, agent: string) => number | undefined, days: number): Estimate {
    let turns = 0;
    let cost = 0;
    for (const line of this.#lines.values()) {
      const count = turnsIn(line);
      turns += count;
      cost += count * (priceOf(line.trigger, line.agent) ?? Number.NaN);
    }
    return { turns, turnsPerDay: turns / days, costUsdPerDay: Number.isNaN(cost) ? null : cost / days };
  }
}

function turnsIn({ messages }: Line): number {
  let turns = 0;
  let notBefore = 0;
  for (const { at, digestMs } of messages.toSorted((a, b) => a.at - b.at)) {
    if (digestMs > 0 && at < notBefore) continue;
    turns++;
    notBefore = at + digestMs;
  }
  return turns;
}
