import type { AgentEntry } from "../../agents/kind.ts";
import { loadCatalog } from "../../agents/models/catalog.ts";
import type { Provider } from "../../agents/models/provider.ts";

const PER = 1_000_000;
/** Too few to reach the higher rates for long prompts. */
const SAMPLE = 1000;

/** The published rates of the agent's model, or of another one at the same server. */
export async function publishedPrice(agent: AgentEntry, otherModel?: string): Promise<AgentEntry["price"]> {
  const { baseUrl = agent.type === "anthropic" ? "https://api.anthropic.com" : "", model } = Object(agent);
  const costOf = await loadCatalog({ url: baseUrl, model: otherModel ?? model } as Provider);
  const [input, output, cacheRead, cacheWrite] = [
    { inputTokens: SAMPLE },
    { inputTokens: 0, outputTokens: SAMPLE },
    { inputTokens: SAMPLE, cacheReadTokens: SAMPLE },
    { inputTokens: SAMPLE, cacheWriteTokens: SAMPLE },
  ]
    .map(costOf)
    .map((cost) => cost && (cost * PER) / SAMPLE);
  return input === undefined || output === undefined ? undefined : { input, output, cacheRead, cacheWrite };
}
