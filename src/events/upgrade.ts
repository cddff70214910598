import type { MessageEnded } from "../types/event.ts";
import { NOTHING_SPENT, type UsageLine, usageLine } from "../types/usage.ts";

type Ending = Pick<MessageEnded, "trigger" | "agent" | "tokens" | "spent">;

/** For migrations: the usage that endings used to include. The first release reported only tokens. */
export function usageIn({ trigger, agent = "", tokens, spent }: Ending, day: string): UsageLine[] {
  const byAgent = spent ?? (tokens > 0 ? { [agent]: { ...NOTHING_SPENT, tokens, costUsd: null } } : {});
  return Object.entries(byAgent).map(([agent, amounts]) => usageLine({ day, trigger, agent }, amounts));
}
