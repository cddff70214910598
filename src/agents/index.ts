import { ownCode, usable } from "../config/entries.ts";
import type { Agent } from "../types/agent.ts";
import type { App } from "../types/app.ts";
import { modelAgent } from "./models/agent.ts";
import { nodeAgent } from "./node/agent.ts";
import { openclawAgent } from "./openclaw.ts";

const relay: Agent = { run: async (turn) => turn.prompt };

/** Throws when the agent is unknown or switched off. Model packages load when a turn first needs them. */
export function createAgent(app: App, id: string): Agent {
  const { agents } = app.config;
  if (id === "relay" && !agents.some((agent) => agent.id === id)) return relay;
  const config = usable(agents, "agent", id);
  switch (config.type) {
    case "relay":
      return relay;
    case "openai":
      return modelAgent(app, config, async () => (await import("./models/openai.ts")).openai(config));
    case "anthropic":
      return modelAgent(app, config, async () => (await import("./models/anthropic.ts")).anthropic(config));
    case "workers-ai":
      return modelAgent(app, config, async () => (await import("./models/workers-ai.ts")).workersAi(app, config));
    case "openclaw":
      return openclawAgent(app, config);
    case "node":
      return nodeAgent(app, config);
    case "custom":
      return ownCode(app.extensions.agents, "agent", id);
  }
}
