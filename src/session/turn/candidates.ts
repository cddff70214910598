import { agentsFor } from "../../agents/fallback.ts";
import type { AgentSetup } from "../../agents/index.ts";
import { agentList, builtInRelay, setUpAgent } from "../../agents/index.ts";
import { entriesOf } from "../../config/file.ts";
import { MAX_ATTEMPTS } from "../../durable/retry.ts";
import type { SessionContext } from "../context.ts";
import type { Progress, StoredMessage } from "../store/record.ts";
import { destinationFor } from "../store/record.ts";
import { resetter } from "./conversation.ts";

/** What is on record of an agent's hold on a turn. Unset until its budget has counted the turn. */
export function holdOf({ held = {}, counted, agent, tries }: Progress, id: string): { strikes: number } | undefined {
  if (Object.hasOwn(held, id)) return held[id];
  return counted && agent === id ? { strikes: tries.strikes } : undefined;
}

/** The agents that can take a message's turn, in the order in which they are asked. */
export function candidatesFor(context: SessionContext, stored: StoredMessage): AgentSetup[] {
  const { handling, progress } = stored;
  // No agent of the owner's may reword a request for approval, or hold it up.
  if (handling.asksFor) return [builtInRelay(context.app)];
  if (handling.resets) return [resetter(context)];
  const { agent: first } = destinationFor(context, stored);
  const setUp = (id: string): AgentSetup => setUpAgent(context.app, id);
  const all = agentsFor(entriesOf(context.app.config, agentList), first).map(setUp);
  // Only a model is told of a write, so any other agent could make it again.
  const { writer } = progress.steps ?? {};
  const hasWrite = writer !== undefined || Object.keys(progress.writes ?? {}).length > 0;
  // A retry has no holder yet, and the owner may have named one.
  const holder = progress.agent ?? (progress.chosen?.agent === first ? first : (writer ?? first));
  const able = all.filter(({ id, isModel }) => !hasWrite || isModel || id === holder);
  return (able.length > 0 ? able : [setUp(holder)]).filter(
    ({ id }) => (holdOf(progress, id)?.strikes ?? 0) < MAX_ATTEMPTS,
  );
}

/** The turn's `approve` list once this agent holds it. That of the first counts too, though it may never be reached. */
export function approveFor(context: SessionContext, stored: StoredMessage, holder: string): string[] | undefined {
  const ids = [holder, destinationFor(context, stored).agent];
  const entries = entriesOf(context.app.config, agentList).filter(({ id }) => ids.includes(id));
  const patterns = new Set([stored.handling, stored.progress, ...entries].flatMap(({ approve = [] }) => approve));
  return patterns.size > 0 ? [...patterns] : undefined;
}
