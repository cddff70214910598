import type { Usage } from "../../types/agent.ts";
import { priced } from "../price.ts";
import type { Provider } from "./provider.ts";
import type { TokenUsage } from "./usage.ts";

type CostOf = (usage: TokenUsage) => number | undefined;

/** Too few to reach the higher rates for long prompts. */
const SAMPLE = 1000;

/**
 * Prices a request from published rates, where the agent's `price` is incomplete. Models are looked up by server
 * address, since the same model is free on a local server and costs more at a reseller.
 */
export async function loadCatalog({ url, model, price }: Provider): Promise<CostOf> {
  // The package is large, and every address in it has HTTPS.
  if (price?.cacheRead !== undefined || !url.startsWith("https:")) return () => undefined;
  const { calcPrice } = await import("@pydantic/genai-prices");

  const listed = (usage: Partial<Usage>, name: string): number | undefined => {
    const { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens } = usage;
    if (inputTokens === undefined) return undefined;
    const counts = {
      input_tokens: inputTokens,
      output_tokens: outputTokens ?? 0,
      cache_read_tokens: cacheReadTokens ?? 0,
      cache_write_tokens: cacheWriteTokens ?? 0,
    };
    // Gemini takes a name with or without this prefix.
    const id = name.replace(/^models\//, "");
    return calcPrice(counts, id, { providerApiUrl: url, timestamp: new Date(Date.now()) })?.total_price;
  };

  return (usage) => {
    // The name in the answer is the more exact one, when the config has an alias.
    const cost = (counts: Partial<Usage>): number | undefined =>
      listed(counts, usage.model ?? model) ?? listed(counts, model);
    if (!price) return cost(usage);
    // The agent's own rates apply, with the provider's discount for cached tokens.
    const [full, cached] = [0, SAMPLE].map((cacheReadTokens) => cost({ inputTokens: SAMPLE, cacheReadTokens }));
    if (!usage.cacheReadTokens || !full || cached === undefined) return undefined;
    return priced(usage, { ...price, cacheRead: (price.input * cached) / full }).costUsd ?? undefined;
  };
}
