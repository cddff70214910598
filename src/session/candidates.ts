import { agentsFor } from "../agents/fallback.ts";
import type { AgentSetup } from "../agents/index.ts";
import { agentList, setUpAgent } from "../agents/index.ts";
import { entriesOf } from "../config/file.ts";
import { MAX_ATTEMPTS } from "../durable/retry.ts";
import type { SessionContext } from "./context.ts";
import type { Progress, StoredMessage } from "./record.ts";
import { destinationFor } from "./record.ts";

/** What is on record of an agent's hold on a turn. Unset until its budget has counted the turn. */
export function holdOf({ held = {}, counted, agent, tries }: Progress, id: string): { strikes: number } | undefined {
  if (Object.hasOwn(held, id)) return held[id];
  return counted && agent === id ? { strikes: tries.strikes } : undefined;
}

/** The agents that can take a message's turn, in the order in which they are asked. */
export function candidatesFor(context: SessionContext, stored: StoredMessage): AgentSetup[] {
  const { progress } = stored;
  const { agent: first } = destinationFor(context, stored);
  const setUp = (id: string): AgentSetup => setUpAgent(context.app, id);
  const all = agentsFor(entriesOf(context.app.config, agentList), first).map(setUp);
  // Only a model is told of a write, so any other agent could make it again. After a retry there is no holder.
  const hasWrite = progress.steps?.hasWrite || Object.keys(progress.writes ?? {}).length > 0;
  const holder = progress.agent ?? first;
  const able = all.filter(({ id, isModel }) => !hasWrite || isModel || id === holder);
  return (able.length > 0 ? able : [setUp(holder)]).filter(
    ({ id }) => (holdOf(progress, id)?.strikes ?? 0) < MAX_ATTEMPTS,
  );
}

/** The turn's `approve` list once this agent holds it. That of the first counts too, though it may never be reached. */
export function approveFor(context: SessionContext, stored: StoredMessage, holder: string): string[] | undefined {
  const ids = [holder, destinationFor(context, stored).agent];
  const entries = entriesOf(context.app.config, agentList).filter(({ id }) => ids.includes(id));
  const patterns = new Set([stored.progress, ...entries].flatMap(({ approve = [] }) => approve));
  return patterns.size > 0 ? [...patterns] : undefined;
}
