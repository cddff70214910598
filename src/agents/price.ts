import type { Usage } from "../types/agent.ts";
import type { Spent } from "../types/usage.ts";
import type { AgentEntry } from "./kind.ts";

const PER = 1_000_000;
/** What providers usually charge for cached tokens, as a share of the price of input. */
const CACHE_READ_SHARE = 0.1;
const CACHE_WRITE_SHARE = 1.25;

const amount = (value: unknown): number => (typeof value === "number" && value > 0 && value < Infinity ? value : 0);

/** A cost that the provider reports wins. Tokens of unknown kind are priced at the higher rate. */
export function priced(usage: Partial<Usage>, price: AgentEntry["price"]): Spent {
  const [inputTokens, outputTokens] = [amount(usage.inputTokens), amount(usage.outputTokens)];
  const tokens = Math.max(amount(usage.tokens), inputTokens + outputTokens);
  const spent = { tokens, inputTokens, outputTokens };
  if (usage.costUsd !== undefined) return { ...spent, costUsd: amount(usage.costUsd) };
  if (!price) return { ...spent, costUsd: null };

  const { input, output, cacheRead = input * CACHE_READ_SHARE, cacheWrite = input * CACHE_WRITE_SHARE } = price;
  const read = Math.min(amount(usage.cacheReadTokens), inputTokens);
  const written = Math.min(amount(usage.cacheWriteTokens), inputTokens - read);
  const forInput = (inputTokens - read - written) * input + read * cacheRead + written * cacheWrite;
  const forOthers = (tokens - inputTokens - outputTokens) * Math.max(input, output);
  return { ...spent, costUsd: (forInput + outputTokens * output + forOthers) / PER };
}
