import type { AgentEntry } from "../../agents/kind.ts";
import { priced } from "../../agents/price.ts";
import { RELAY } from "../../types/destination.ts";
import type { UsageRow } from "../../types/usage.ts";

export interface Usage {
  byTrigger: UsageRow[];
  byAgent: UsageRow[];
}

/** What a turn is likely to cost, in US dollars. */
export class Prices {
  constructor(
    private readonly usage: Usage,
    private readonly agents: AgentEntry[],
  ) {}

  /** With an agent that `isNew` to the trigger, what the trigger's turns have cost says nothing; their size does. */
  ofTurn(trigger: string, agent: string, isNew: boolean): number | undefined {
    const entry = this.agents.find(({ id }) => id === agent);
    if ((entry?.type ?? agent) === RELAY) return 0;
    const { byTrigger, byAgent } = this.usage;
    const own = used(byTrigger.filter(({ key }) => key === trigger));
    const alike = own.length > 0 ? own : used(byTrigger);
    return (
      (isNew ? undefined : averageCost(own)) ??
      averageCost(alike.map((row) => atPrice(row, entry?.price))) ??
      averageCost(used(byAgent.filter(({ key }) => key === agent)))
    );
  }
}

const used = (rows: UsageRow[]): UsageRow[] => rows.filter(({ tokens }) => tokens > 0);

const atPrice = (row: UsageRow, price: AgentEntry["price"]): UsageRow => ({
  ...row,
  ...priced({ ...row, costUsd: undefined }, price),
  unpricedTurns: 0,
});

function averageCost(rows: UsageRow[]): number | undefined {
  const known = rows.filter(({ costUsd }) => costUsd !== null);
  const turns = known.reduce((sum, row) => sum + row.turns - row.unpricedTurns, 0);
  return turns > 0 ? known.reduce((sum, { costUsd }) => sum + (costUsd ?? 0), 0) / turns : undefined;
}
