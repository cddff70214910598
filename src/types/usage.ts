/** What one agent used for one message. */
export interface Spent {
  tokens: number;
  inputTokens: number;
  outputTokens: number;
  /** Null if the cost of any call is unknown. */
  costUsd: number | null;
}

export const USAGE_KEYS = ["trigger", "agent", "day"] as const;
export type UsageKey = (typeof USAGE_KEYS)[number];

export interface UsageRow extends Spent {
  key: string;
  turns: number;
  /** The turns of unknown cost, which `costUsd` omits. `costUsd` is null if all are unknown. */
  unpricedTurns: number;
}

/** What is added to the usage of one day, trigger and agent. */
export interface UsageLine extends Record<UsageKey, string>, Omit<UsageRow, "key" | "costUsd"> {
  costUsd: number;
}

/** `earlier` is what the agent has used for the same turn before. */
export function usageLine(keys: Record<UsageKey, string>, { costUsd, ...tokens }: Spent, earlier?: Spent): UsageLine {
  const isNewlyUnpriced = costUsd === null && earlier?.costUsd !== null;
  return { ...keys, ...tokens, costUsd: costUsd ?? 0, turns: earlier ? 0 : 1, unpricedTurns: Number(isNewlyUnpriced) };
}

export const NOTHING_SPENT: Spent = { tokens: 0, inputTokens: 0, outputTokens: 0, costUsd: 0 };

export const plus = (one: Spent, other: Spent): Spent => ({
  tokens: one.tokens + other.tokens,
  inputTokens: one.inputTokens + other.inputTokens,
  outputTokens: one.outputTokens + other.outputTokens,
  costUsd: one.costUsd === null || other.costUsd === null ? null : one.costUsd + other.costUsd,
});

/** Cents are too coarse for one turn. */
export const dollars = (usd: number): string => `$${usd.toFixed(usd > 0 && usd < 0.1 ? 4 : 2)}`;

/** Such as "1,200 tokens of gpt-5, $0.0140". */
export const usedBy = ({
  tokens,
  model,
  costUsd,
}: {
  tokens: number;
  model: string | null;
  costUsd: number | null;
}): string =>
  `${tokens.toLocaleString("en")} tokens${model ? ` of ${model}` : ""}${costUsd !== null ? `, ${dollars(costUsd)}` : ""}`;
