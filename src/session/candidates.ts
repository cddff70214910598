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
  const hasWritten = Object.keys(progress.writes ?? {}).length > 0;
  const ids = agentsFor(entriesOf(context.app.config, agentList), first);
  // A turn that the owner has retried, or has moved to another agent, goes where it was sent.
  const holder = progress.agent && ids.includes(progress.agent) ? progress.agent : first;
  // Any other agent would not know of the write, and could make it again.
  const mayTakeOver = ({ id, isModel }: AgentSetup): boolean => !hasWritten || isModel || id === holder;
  return ids
    .filter((id) => (holdOf(progress, id)?.strikes ?? 0) < MAX_ATTEMPTS)
    .map((id) => setUpAgent(context.app, id))
    .filter(mayTakeOver);
}
