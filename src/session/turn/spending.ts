import type { AgentSetup } from "../../agents/index.ts";
import type { Outcome } from "../../durable/attempt.ts";
import type { RouseError } from "../../lib/errors.ts";
import type { Used } from "../../types/gate.ts";
import type { Spent } from "../../types/usage.ts";
import { NOTHING_SPENT, plus } from "../../types/usage.ts";
import type { Progress } from "../store/record.ts";

/** What a gate is told that an attempt used. One that was skipped has no outcome. */
export function usedBy(spent: Spent | undefined, { echoes }: AgentSetup, outcome?: Outcome<unknown>): Used {
  if (echoes) return { tokens: 0, usd: 0 };
  // A call that is turned away costs nothing. One that breaks off has been paid for, often with no word of how much.
  const brokeOff = ({ code, details }: RouseError): boolean =>
    (details.kind ?? "failed") === "failed" && !code.startsWith("http_");
  const isPartial = !outcome || (outcome.ok ? !spent : brokeOff(outcome.error));
  return { tokens: spent?.tokens ?? 0, usd: spent?.costUsd ?? undefined, isPartial };
}

export function addSpent(progress: Progress, agent: string, spent: Spent): void {
  const earlier = Object.hasOwn(progress.spent ?? {}, agent) ? progress.spent?.[agent] : undefined;
  progress.spent = { ...progress.spent, [agent]: plus(earlier ?? NOTHING_SPENT, spent) };
  // Tokens from before costs were kept have none.
  const before = progress.costUsd === undefined && progress.tokens === 0 ? 0 : (progress.costUsd ?? null);
  progress.costUsd = before === null || spent.costUsd === null ? null : before + spent.costUsd;
  progress.tokens += spent.tokens;
}
