import type { List } from "../config/entries.ts";
import { ownCode, usable } from "../config/entries.ts";
import { entriesOf } from "../config/file.ts";
import { RouseError } from "../lib/errors.ts";
import { parseDuration } from "../lib/time.ts";
import type { Agent } from "../types/agent.ts";
import type { App } from "../types/app.ts";
import { RELAY } from "../types/destination.ts";
import { kindOf, schemaOfAny } from "../types/kind.ts";
import type { AgentEntry, AgentKind } from "./kind.ts";
import { agentSchema } from "./kind.ts";
import { anthropic } from "./models/anthropic.ts";
import { openai } from "./models/openai.ts";
import { workersAi } from "./models/workers-ai.ts";
import { node } from "./node/agent.ts";
import { openclaw } from "./openclaw.ts";
import { relay } from "./relay.ts";

const custom: AgentKind = {
  schema: agentSchema("custom", {}),
  create: ({ id }, app) => ownCode(app.extensions.agents, "agent", id),
};

const AGENT_KINDS: AgentKind[] = [relay, openai, anthropic, workersAi, openclaw, node, custom];

export const agentList: List<AgentEntry> = {
  key: "agents",
  about: "The first is the default.",
  schema: schemaOfAny(AGENT_KINDS),
  builtIn: { ids: [RELAY], reserved: false },
};

const DEFAULT_TIMEOUT = "5m";

/** An agent, and what its session needs to know of it. */
export interface AgentSetup {
  agent: Agent;
  /** Why it cannot work. It then fails each turn with this, and so makes its messages wait. */
  obstacle?: RouseError;
  /** What its problems can be about. */
  subjects: string[];
  timeoutMs?: number;
  echoes?: boolean;
  /** What its budget has to be told. */
  counts: { turns?: boolean; tokens?: boolean };
}

export function setUpAgent(app: App, id: string): AgentSetup {
  try {
    const entries = entriesOf(app.config, agentList);
    const isBuiltIn = id === RELAY && !entries.some((entry) => entry.id === id);
    const entry: AgentEntry = isBuiltIn ? { id, type: "relay" } : usable(entries, "agent", id);
    const { create, echoes, needs } = kindOf(AGENT_KINDS, entry);
    const { budget, timeout = DEFAULT_TIMEOUT } = entry;
    const counts = { turns: !echoes || Boolean(budget), tokens: Boolean(budget?.tokensPerDay) };
    const subjects = [`agent:${id}`, ...(needs?.(entry) ?? [])];
    return { agent: create(entry, app), subjects, timeoutMs: parseDuration(timeout), echoes, counts };
  } catch (thrown) {
    const obstacle = RouseError.from(thrown);
    return { agent: { run: () => Promise.reject(obstacle) }, obstacle, subjects: [], counts: {} };
  }
}
