import type { Usage } from "../types/agent.ts";
import type { Spent } from "../types/usage.ts";
import type { AgentEntry } from "./kind.ts";

const PER = 1_000_000;

const amount = (value: unknown): number => (typeof value === "number" && value > 0 && value < Infinity ? value : 0);

/** A cost that the provider reports wins. Tokens that it does not tell apart are priced as the dearer kind. */
export function priced(usage: Partial<Usage>, price: AgentEntry["price"]): Spent {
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
