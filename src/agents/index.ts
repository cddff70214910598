import type { List } from "../config/entries.ts";
import { usable } from "../config/entries.ts";
import { entriesOf } from "../config/file.ts";
import type { Mistake } from "../config/issues.ts";
import { RouseError } from "../lib/errors.ts";
import { parseDuration, SECOND } from "../lib/time.ts";
import type { Agent } from "../types/agent.ts";
import type { App } from "../types/app.ts";
import { RELAY } from "../types/destination.ts";
import { kindOf, schemaOfAny } from "../types/kind.ts";
import { custom } from "./custom.ts";
import { circlesIn } from "./fallback.ts";
import type { AgentEntry, AgentKind } from "./kind.ts";
import { pendingCalls } from "./models/agent.ts";
import { anthropic } from "./models/anthropic.ts";
import { openai } from "./models/openai.ts";
import { workersAi } from "./models/workers-ai.ts";
import { node } from "./node/agent.ts";
import { openclaw } from "./openclaw.ts";
import { relay } from "./relay.ts";

const AGENT_KINDS: AgentKind[] = [relay, openai, anthropic, workersAi, openclaw, node, custom];

export const agentList: List<AgentEntry> = {
  key: "agents",
  about: "The first is the default.",
  schema: schemaOfAny(AGENT_KINDS),
  check: (entries) => [...circlesIn(entries), ...entries.flatMap(idleApprovals)],
  builtIn: { ids: [RELAY] },
};

const DEFAULT_TIMEOUT = "5m";
const DEFAULT_CONCURRENCY = 8;
/** Rouse runs their tools itself, and so knows which writes have been made. */
const MODEL_KINDS: AgentKind[] = [openai, anthropic, workersAi];

export const isModelEntry = (entry: AgentEntry): boolean => MODEL_KINDS.includes(kindOf(AGENT_KINDS, entry));

function idleApprovals(entry: AgentEntry, index: number): Mistake[] {
  if (!entry.approve || isModelEntry(entry)) return [];
  const cause = `works only for a model: Rouse does not run the tools of an agent of the type ${entry.type}`;
  return [{ path: [index, "approve"], cause }];
}

export const concurrencyOf = (entry: AgentEntry): number =>
  entry.concurrency ?? kindOf(AGENT_KINDS, entry).concurrency ?? DEFAULT_CONCURRENCY;

/** An agent, and what its session needs to know of it. */
export interface AgentSetup extends Pick<AgentEntry, "id" | "price" | "skills"> {
  agent: Agent;
  /** Why the agent cannot work. Each turn then fails with this error, so its messages wait. */
  obstacle?: RouseError;
  /** The subjects that its problems can have. */
  subjects: string[];
  timeoutMs: number;
  isOnNode?: boolean;
  echoes?: boolean;
  isModel?: boolean;
  /** False only for a relay with no limits. */
  hasGate: boolean;
}

/** Rouse cannot see all that such an agent does. */
export const hasOwnTools = ({ isModel, echoes }: AgentSetup): boolean => !isModel && !echoes;

/** Runs a step's pending calls after an approval. This needs no model, so a broken agent cannot block it. */
export const callRunner = (app: App, id: string, skills?: string[]): AgentSetup => ({
  id,
  skills,
  agent: pendingCalls(app),
  subjects: [],
  timeoutMs: parseDuration(DEFAULT_TIMEOUT),
  isModel: true,
  hasGate: false,
});

/** The built-in relay, even if the config has an entry with that id. */
export const builtInRelay = (app: App): AgentSetup => setUpAgent(app, RELAY, []);

export function setUpAgent(app: App, id: string, entries: AgentEntry[] = entriesOf(app.config, agentList)): AgentSetup {
  const isModel = entries.some((entry) => entry.id === id && isModelEntry(entry));
  try {
    const isBuiltIn = id === RELAY && !entries.some((entry) => entry.id === id);
    const entry: AgentEntry = isBuiltIn ? { id, type: "relay" } : usable(entries, "agent", id);
    const kind = kindOf(AGENT_KINDS, entry);
    const { budget, concurrency, price, timeout = DEFAULT_TIMEOUT } = entry;
    return {
      id,
      price,
      skills: entry.skills,
      agent: kind.create(entry, app),
      subjects: [`agent:${id}`, ...(kind.needs?.(entry) ?? [])],
      timeoutMs: parseDuration(timeout),
      isOnNode: kind.isOnNode,
      echoes: kind.echoes,
      isModel,
      hasGate: !kind.echoes || Boolean(budget ?? concurrency),
    };
  } catch (thrown) {
    const obstacle = RouseError.from(thrown);
    return {
      id,
      agent: { run: () => Promise.reject(obstacle) },
      obstacle,
      isModel,
      subjects: [],
      timeoutMs: SECOND,
      hasGate: true,
    };
  }
}
