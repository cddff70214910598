import type { AgentEntry } from "../../agents/kind.ts";
import { priced } from "../../agents/price.ts";
import { RELAY } from "../../types/destination.ts";
import type { UsageRow } from "../../types/usage.ts";

type Price = AgentEntry["price"];

export interface Usage {
  byTrigger: UsageRow[];
  byAgent: UsageRow[];
}

/** What one turn costs on average, in US dollars. Undefined where that is not known. */
export class Prices {
  constructor(
    private readonly usage: Usage,
    private readonly agents: AgentEntry[],
    /** By trigger, the price that its turns were booked at. */
    private readonly bookedAt: Map<string, Price>,
  ) {}

  /** What the trigger's turns have cost, or else the agent's. */
  paid(trigger: string, agent: string): number | undefined {
    if (this.#isRelay(agent)) return 0;
    return averageCost(rowsOf(this.usage.byTrigger, trigger)) ?? this.paidBy(agent);
  }

  paidBy(agent: string): number | undefined {
    return averageCost(rowsOf(this.usage.byAgent, agent));
  }

  /** The tokens of the trigger's turns, or else of all turns, at the agent's `price` in the file. */
  atPrice(trigger: string, agent: string): number | undefined {
    if (this.#isRelay(agent)) return 0;
    const price = this.agents.find(({ id }) => id === agent)?.price;
    const own = rowsOf(this.usage.byTrigger, trigger);
    const rows = own.length > 0 ? own : rowsOf(this.usage.byTrigger);
    const repriced = (row: UsageRow): UsageRow => {
      const cached = cachedTokens(row, this.bookedAt.get(row.key));
      return { ...row, costUsd: costOf(row, price, cached), unpricedTurns: 0 };
    };
    return averageCost(rows.map(repriced));
  }

  #isRelay(agent: string): boolean {
    return (this.agents.find(({ id }) => id === agent)?.type ?? agent) === RELAY;
  }
}

const costOf = (row: UsageRow, price: Price, cached: object = {}): number | null =>
  priced({ ...row, ...cached, costUsd: undefined }, price).costUsd;

/** Usage keeps no count of cached tokens. It follows from how far the cost was from the full price. */
function cachedTokens(row: UsageRow, price: Price): object {
  const full = costOf(row, price);
  if (full === null || row.costUsd === null || row.unpricedTurns > 0) return {};
  const kind = row.costUsd < full ? "cacheReadTokens" : "cacheWriteTokens";
  const allCached = costOf(row, price, { [kind]: row.inputTokens }) ?? full;
  return allCached === full ? {} : { [kind]: (row.inputTokens * (row.costUsd - full)) / (allCached - full) };
}

const rowsOf = (rows: UsageRow[], wanted?: string): UsageRow[] =>
  rows.filter(({ key, tokens }) => tokens > 0 && key === (wanted ?? key));

function averageCost(rows: UsageRow[]): number | undefined {
  const known = rows.filter(({ costUsd }) => costUsd !== null);
  const turns = known.reduce((sum, row) => sum + row.turns - row.unpricedTurns, 0);
  return turns > 0 ? known.reduce((sum, { costUsd }) => sum + (costUsd ?? 0), 0) / turns : undefined;
}
