import type { AgentSetup } from "../agents/index.ts";
import type { Usage } from "../types/agent.ts";
import type { Spent } from "../types/usage.ts";
import { NOTHING_SPENT, plus } from "../types/usage.ts";
import type { Progress } from "./record.ts";

const PER = 1_000_000;

const amount = (value: unknown): number => (typeof value === "number" && value > 0 && value < Infinity ? value : 0);

/** A cost that the provider reports wins. Tokens that it does not tell apart are priced as the dearer kind. */
export function priced(usage: Partial<Usage>, price: AgentSetup["price"]): Spent {
  const [inputTokens, outputTokens] = [amount(usage.inputTokens), amount(usage.outputTokens)];
  const tokens = Math.max(amount(usage.tokens), inputTokens + outputTokens);
  const others = tokens - inputTokens - outputTokens;
  const byPrice =
    price &&
    (inputTokens * price.input + outputTokens * price.output + others * Math.max(price.input, price.output)) / PER;
  return {
    tokens,
    inputTokens,
    outputTokens,
    costUsd: usage.costUsd === undefined ? (byPrice ?? null) : amount(usage.costUsd),
  };
}

export function addSpent(progress: Progress, agent: string, spent: Spent): void {
  const earlier = Object.hasOwn(progress.spent ?? {}, agent) ? progress.spent?.[agent] : undefined;
  progress.spent = { ...progress.spent, [agent]: plus(earlier ?? NOTHING_SPENT, spent) };
  // Tokens from before costs were kept have none.
  const before = progress.costUsd === undefined && progress.tokens === 0 ? 0 : (progress.costUsd ?? null);
  progress.costUsd = before === null || spent.costUsd === null ? null : before + spent.costUsd;
  progress.tokens += spent.tokens;
}
